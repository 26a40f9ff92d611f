import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** A folder of src imports only from the rows below its own. */
const rows = [
  ['cli'],
  ['web', 'cluster'],
  ['engine', 'compare'],
  ['browser'],
  ['sources', 'improve', 'amqp'],
  ['scope', 'frontier', 'fetch', 'extract', 'write', 'recrawl', 'report', 'script', 'datascraper'],
  ['crawl'],
  ['container'],
  ['uri', 'http', 'warc', 'store', 'kafka'],
  ['java'],
  ['libraries'],
];

const layering = rows.flatMap((row, depth) =>
  row.map((folder) => {
    const forbidden = rows
      .slice(0, depth + 1)
      .flat()
      .filter((other) => other !== folder);
    const pattern = { regex: `^(\\.\\./)+(${forbidden.join('|')})/`, message: 'Import only from lower rows.' };
    return { files: [`src/${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns: [pattern] }] } };
  }),
);

export default [
  { ignores: ['.cache', 'dist', 'dist-*', 'jobs/*/site', 'test/**/fixtures'] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      // Control characters are ordinary input for a crawler.
      'no-control-regex': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-unsafe-assignment': 'error',
      '@typescript-eslint/no-unsafe-member-access': 'error',
      '@typescript-eslint/no-unsafe-return': 'error',
      'max-lines': ['error', 400],
    },
  },
  {
    files: ['src/{store,write,engine/commit,engine/import}/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'ImportSpecifier[imported.name="existsSync"]', message: 'It hides I/O errors: use `exists`.' },
      ],
    },
  },
  // Chai's assertions are property reads, and tests need no types.
  {
    files: ['test/**'],
    rules: { '@typescript-eslint/no-unused-expressions': 'off', '@typescript-eslint/no-explicit-any': 'off' },
  },
  // A declaration file names some classes only as types.
  { files: ['src/*.d.ts'], rules: { '@typescript-eslint/no-unused-vars': 'off' } },
  ...layering,
  // The built-in plug-in proves that the public API is enough.
  {
    files: ['src/netarchivesuite/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '^\\.\\./(?!plugin-api\\.js$)', message: 'Import only the public API.' }] },
      ],
    },
  },
];

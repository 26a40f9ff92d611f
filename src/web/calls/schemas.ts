// JSON Schemas. They check the requests, and describe both requests and answers in OpenAPI.

export type Schema = { type?: string | string[]; properties?: Record<string, Schema>; required?: string[] } & Record<
  string,
  unknown
>;

export const text = (description?: string): Schema => ({ type: 'string', description });
export const filled = (description: string): Schema => ({ ...text(description), minLength: 1 });
export const flag = (description?: string): Schema => ({ type: 'boolean', description });
export const list = (items: Schema): Schema => ({ type: 'array', items });
export const fields = (properties: Record<string, Schema>, ...required: string[]): Schema => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});
const answer = (properties: Record<string, Schema>): Schema => ({ type: 'object', properties });
const integer: Schema = { type: 'integer' };
const each = (names: string, schema: Schema): Record<string, Schema> =>
  Object.fromEntries(names.split(' ').map((name) => [name, schema]));

export const limit: Schema = {
  type: 'integer',
  minimum: 0,
  maximum: 100_000,
  default: 100,
  description: 'The most rows.',
};
export const search: Schema = { ...text('A text that a row must hold.'), default: '' };
export const uriFilter = {
  queue: text('A Java regular expression for the whole name of a queue.'),
  uri: text('A Java regular expression for the whole URI.'),
};
export const block = fields({
  pattern: filled('A Java regular expression for the whole URI.'),
  site: filled('A host name. Its subdomains are meant too.'),
});
export const settingValue: Schema = { type: ['string', 'number', 'boolean', 'array'], items: text() };

export const outcome = answer({ message: text(), count: integer });
export const rows = (row: Schema): Schema =>
  answer({ rows: list(row), isPartial: flag('Not everything was looked at.') });
export const hostRow = answer({ host: text(), ...each('uris bytes remaining failures robotsDenials', integer) });
export const seedRow = answer({ seed: text(), status: integer, redirect: text() });
export const queueRow = answer({ ...each('queue state reason until next', text()), size: integer });
export const queuedUris = answer({ count: integer, uris: list(text()) });

const statusCodes: Schema = { type: 'object', additionalProperties: integer };
const summary = {
  ...each('name status state lastLaunch', text()),
  actions: list(text()),
  isProfile: flag(),
  isResumable: flag('Its last launch was cut off, and the next continues it.'),
  isWaitingForDisk: flag('A disk is full or failing. The crawl goes on by itself once it can write.'),
  progress: answer({
    ...each('elapsedMs discovered queued future succeeded failed disregarded bytes busyToes alerts', integer),
    statusCodes,
  }),
};
export const jobSummary = answer(summary);
export const jobList = answer({ jobs: list(jobSummary), profiles: list(text()) });
export const jobDetails = answer({
  ...summary,
  config: text('The file name of its config.'),
  ...each('checkpoints reports jobLog blocks', list(text())),
  warcs: list(answer({ name: text(), bytes: integer, url: text() })),
  warcsFault: text('Why some WARCs are not listed, if that is so.'),
  history: list(answer({ ...each('time succeeded queued bytes', integer), statusCodes })),
});

const problem = answer({ ...each('file bean message remedy kind', text()), line: integer });
export const verdict = answer({ loads: flag(), launches: flag(), ...each('errors warnings notes', list(problem)) });
export const explanation = answer({
  ...each('url via hopPath canonical queue', text()),
  inScope: flag(),
  blockedBy: text('The live block that matches it.'),
  isSeen: flag('It has been queued in this launch.'),
  precedence: integer,
  sheets: list({ type: 'object' }),
  ...each('scope politeness launch', { type: 'object' }),
});

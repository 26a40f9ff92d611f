import manifest from '../../package.json' with { type: 'json' };

export const VERSION: string = manifest.version;

/** Fills `@VERSION@` in a user agent. Sites know the Heritrix release whose behaviour we have. */
export const USER_AGENT_VERSION = `3.13.0-inheritrix-${VERSION}`;

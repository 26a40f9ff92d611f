// The entry of `inheritrix/plugin`. Its types are those of plugin-api.d.ts, which show only what is promised.
export * from './engine/plugins/api.ts';

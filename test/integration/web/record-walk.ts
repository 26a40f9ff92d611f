// Prints heritrix-walk.json, given the port of a Java engine on loopback that has no jobs and the login of EngineClient.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { EngineClient } from './engine-client.js';
import { walkEngine } from './walk-engine.js';

const site = createServer((_, response) => response.setHeader('Content-Type', 'text/html').end('hi'));
await once(site.listen(0, '127.0.0.1'), 'listening');
const seen = await walkEngine(new EngineClient(Number(process.argv[2])), `http://127.0.0.1:${site.address().port}/`);
console.log(
  `{\n${Object.entries(seen)
    .map((entry) => entry.map((part) => JSON.stringify(part)).join(': '))
    .join(',\n')}\n}`,
);
site.close();

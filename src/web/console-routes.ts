import { readFile } from 'node:fs/promises';
import type { FastifyInstance, FastifyReply } from 'fastify';

const ASSETS = { 'console.js': 'text/javascript', 'console.css': 'text/css' };

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>inheritrix</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/engine/static/console.css">
<script defer src="/engine/static/console.js"></script>
<body><noscript>The console needs JavaScript.</noscript></body>
</html>
`;

/** The one page of the console, which shows what its address names. */
export const sendConsole = (reply: FastifyReply): FastifyReply =>
  reply.type('text/html; charset=utf-8').header('Vary', 'Accept').send(PAGE);

export function addConsoleAssets(app: FastifyInstance): void {
  for (const [name, type] of Object.entries(ASSETS)) {
    // The build puts them beside every other file of the program.
    app.get(`/engine/static/${name}`, async (_, reply) =>
      reply.type(`${type}; charset=utf-8`).send(await readFile(new URL(name, import.meta.url))),
    );
  }
}

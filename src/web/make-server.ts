import type { SecureContextOptions } from 'node:tls';
import Fastify, { type FastifyInstance, type FastifySchemaValidationError } from 'fastify';
import { addTypedRoutes } from './calls/typed-routes.js';
import { addConsoleAssets } from './console-routes.js';
import { addFileRoutes } from './files/file-routes.js';
import { addHeritrixRoutes } from './heritrix/heritrix-routes.js';
import type { guardWith } from './guard/guard.js';
import type { JobList } from './jobs/job-list.js';
import { statusCodeOf } from './refusal.js';

const MAX_BODY_BYTES = 50 * 1024 * 1024;

export interface ServerParts {
  jobs: JobList;
  identity: SecureContextOptions;
  guard: ReturnType<typeof guardWith>;
  exit(): void;
}

/** All routes behind the guard, ready to listen on one address. */
export function makeServer({ jobs, identity, guard, exit }: ServerParts): FastifyInstance {
  const app = Fastify({
    https: identity,
    bodyLimit: MAX_BODY_BYTES,
    forceCloseConnections: true,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 2000 },
    // A misspelt field must not be dropped in silence: a purge would lose its filter.
    ajv: { customOptions: { removeAdditional: false, allowUnionTypes: true, coerceTypes: true } },
    schemaErrorFormatter: (errors, part) => new Error(errors.map((error) => describe(error, part)).join('; ')),
  }) as unknown as FastifyInstance;
  app.addHook('onRequest', guard);
  app.addContentTypeParser('application/x-www-form-urlencoded', { parseAs: 'string' }, (_, body, done) =>
    done(null, new URLSearchParams(body as string)),
  );
  app.setErrorHandler((error: Error, _, reply) =>
    reply.code(statusCodeOf(error)).type('application/json').send({ error: error.message }),
  );
  app.setNotFoundHandler((_, reply) => reply.code(404).send({ error: 'There is no such route.' }));
  addHeritrixRoutes(app, jobs, exit);
  addTypedRoutes(app, jobs);
  addConsoleAssets(app);
  void app.register(async (files) => addFileRoutes(files, jobs));
  return app;
}

function describe({ instancePath, message, params }: FastifySchemaValidationError, part: string): string {
  if (params.additionalProperty !== undefined) return `There is no field "${String(params.additionalProperty)}".`;
  const choices = Array.isArray(params.allowedValues) ? `: ${params.allowedValues.join(', ')}` : '';
  return `${instancePath.slice(1) || `The ${part}`} ${message}${choices}`;
}

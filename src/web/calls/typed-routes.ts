import type { FastifyInstance, FastifyRequest } from 'fastify';
import { VERSION } from '../../crawl/index.js';
import type { JobList } from '../jobs/job-list.js';
import { Refusal } from '../refusal.js';
import { metricsOf } from './metrics.js';
import { fields, text, type Schema } from './schemas.js';
import { typedCalls, type TypedCall } from './typed-calls.js';

/** The typed calls, their description and the metrics. */
export function addTypedRoutes(app: FastifyInstance, jobs: JobList): void {
  for (const { route, input, run } of typedCalls) {
    const [method, path] = route.split(' ') as [string, string];
    app.route({
      method,
      url: path.replace('{job}', ':job'),
      schema: method === 'GET' ? { querystring: input } : { body: input },
      preValidation: async ({ body }) => {
        if (body instanceof URLSearchParams) throw new Refusal(415, 'This route takes application/json.');
      },
      handler: ({ params, query, body }: FastifyRequest<{ Params: { job?: string } }>) =>
        run(
          params.job === undefined ? (undefined as never) : jobs.get(params.job),
          (method === 'GET' ? query : body) as never,
          jobs,
        ),
    });
  }
  app.get('/engine/openapi.json', openApi);
  app.get('/metrics', (_, reply) => reply.type('text/plain; version=0.0.4; charset=utf-8').send(metricsOf(jobs.all)));
}

const asJson = (schema: Schema): object => ({ content: { 'application/json': { schema } } });

function operationOf({ route, summary, input, output }: TypedCall): object {
  const isGet = route.startsWith('GET');
  const inPath = route.includes('{job}') ? [{ name: 'job', in: 'path', required: true, schema: text() }] : [];
  const inQuery = Object.entries(isGet ? input.properties! : {}).map(([name, schema]) => ({
    name,
    in: 'query',
    required: input.required!.includes(name),
    schema,
  }));
  return {
    summary,
    parameters: [...inPath, ...inQuery],
    requestBody: isGet ? undefined : { required: true, ...asJson(input) },
    responses: {
      200: { description: 'Done.', ...asJson(output) },
      '4XX': {
        description: '400 for bad input, 404 for an unknown job, 409 for a job in another state.',
        ...asJson(fields({ error: text() }, 'error')),
      },
    },
  };
}

function openApi(): object {
  const paths: Record<string, object> = {};
  for (const call of typedCalls) {
    const [method, path] = call.route.split(' ') as [string, string];
    paths[path] = { ...paths[path], [method.toLowerCase()]: operationOf(call) };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'The typed calls of inheritrix', version: VERSION },
    components: {
      securitySchemes: { digest: { type: 'http', scheme: 'digest' }, basic: { type: 'http', scheme: 'basic' } },
    },
    security: [{ digest: [] }, { basic: [] }],
    paths,
  };
}

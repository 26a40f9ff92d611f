import type { Agent } from 'undici';

const MAX_REDIRECTS = 20;

/** Downloads history from a server that the operator has named. These requests are not archived. */
export class HistoryService {
  #agent: Agent | undefined = undefined;

  constructor(private readonly options: Agent.Options) {}

  /** The body of a reply with status 200. Anything else is thrown. */
  async get(url: string, headers: Record<string, string> = {}): Promise<AsyncIterable<Buffer>> {
    const { Agent, interceptors, request } = await import('undici');
    this.#agent ??= new Agent(this.options);
    const dispatcher = this.#agent.compose(interceptors.redirect({ maxRedirections: MAX_REDIRECTS }));
    const { statusCode, body } = await request(url, { dispatcher, headers });
    if (statusCode === 200) return body;
    await body.dump();
    throw new Error(`the server answered with status ${statusCode}`);
  }

  async close(): Promise<void> {
    await this.#agent?.destroy();
  }
}

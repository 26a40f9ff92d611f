// Prints the status of two fetches for each trust level and server. Node reads NODE_EXTRA_CA_CERTS only as it starts.
import { certificate, closeServers, fetcher, reply, serve } from './loopback.js';

const statuses = {};
for (const sslTrustLevel of ['OPEN', 'LOOSE', 'NORMAL', 'STRICT']) {
  const fetch = fetcher({ sslTrustLevel });
  statuses[sslTrustLevel] = {};
  for (const kind of ['signed', 'wrong-name', 'self-signed', 'expired']) {
    const { port } = await serve(reply(), certificate(kind === 'wrong-name' ? 'signed' : kind));
    const url = `https://${kind === 'wrong-name' ? 'other' : 'site'}.test:${port}/`;
    statuses[sslTrustLevel][kind] = [(await fetch(url)).status, (await fetch(url)).status];
  }
}
closeServers();
console.log(JSON.stringify(statuses));

export function* numbered(count, make) {
  for (let number = 0; number < count; number++) yield make(number);
}

const wholeSites = (scheme) => (sites, web, scale) => ({
  seeds: sites.flatMap(({ name, copies, start, excluded }) =>
    [...numbered(Math.ceil(copies * scale), (copy) => `${name}-${copy}.test:${web.ports[scheme]}`)].flatMap((host) => [
      `${scheme}://${host}${start}`,
      // A SURT prefix names http for both schemes.
      ...excluded.map((path) => `-http://${host}${path}`),
    ]),
  ),
});

/** Each gives the seeds and settings of a job. */
export const workloads = {
  sites: wholeSites('http'),
  tls: wholeSites('https'),
  broad: ([{ name, start }], web, scale) => ({
    seeds: numbered(Math.ceil(4000 * scale), (copy) => `http://${name}-${copy}.test:${web.ports.http}${start}`),
    settings: { 'scope.rules[2].maxHops': 0 },
  }),
};

import { crc32 } from 'node:zlib';
import { assignmentLevelOf } from '../uri/index.js';

const ADDRESS = /^[\d.]+$|^\[/;

/**
 * The registered domain in a queue's name, as in a SURT: `org,example,`. Going by the queue keeps each queue in one
 * partition, even one that a job forces on several domains.
 */
export function domainOfQueue(queueKey: string): string {
  const site = queueKey.replace(/[#+].*/, '');
  if (ADDRESS.test(site)) return site;
  const labels = site.includes(',') ? site.split(',') : site.split('.').reverse();
  return assignmentLevelOf(`${labels.filter((label) => label !== '').join()},`);
}

export const partitionOfDomain = (domain: string, partitions: number): number => crc32(domain) % partitions;

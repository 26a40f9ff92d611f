export interface Claim {
  /** What the node may still be fetching, with what it would rather keep first. */
  holds: number[];
  /** What its store has seen before, and can catch up on soonest. */
  knows: number[];
}

/**
 * Gives each member an even share and moves as little as possible. A partition that must leave its holder goes to nobody:
 * the holder finishes what it has begun and joins again without it, and only that rebalance gives it away.
 */
export function shareOut(claims: ReadonlyMap<string, Claim>, partitions: number): Map<string, number[]> {
  const free = new Set(Array.from({ length: partitions }, (_, partition) => partition));
  const members = [...claims]
    .sort(([a, first], [b, second]) => second.holds.length - first.holds.length || (a < b ? -1 : 1))
    .map(([member, { holds, knows }], rank) => {
      const size = Math.floor(partitions / claims.size) + (rank < partitions % claims.size ? 1 : 0);
      return { member, knows, size, share: holds.filter((partition) => free.delete(partition)).slice(0, size) };
    });
  const fill = ({ share, size }: (typeof members)[number], wanted: Iterable<number>): void => {
    for (const partition of wanted) if (share.length < size && free.delete(partition)) share.push(partition);
  };
  for (const member of members) fill(member, member.knows);
  for (const member of members) fill(member, free);
  return new Map(members.map(({ member, share }) => [member, share]));
}

import { setTimeout as sleep } from 'node:timers/promises';
import { heartbeatV4, joinGroupV9, leaveGroupV5, syncGroupV5, type Connection } from '@platformatic/kafka';
import type { Address } from './access.js';
import type { KafkaClient } from './kafka-client.js';
import { KafkaError } from './kafka-error.js';

const LONGEST_BEAT_MS = 1000;
/** A rebalance waits this many sessions for a member that is alive. */
const REBALANCE_SESSIONS = 3;
const NEEDS_JOINING = new Set(['REBALANCE_IN_PROGRESS', 'ILLEGAL_GENERATION', 'UNKNOWN_MEMBER_ID']);

/** What the members tell the leader, and what it answers each, are texts that only the user of the group reads. */
export interface GroupRole {
  readonly protocol: string;
  claim(): string;
  /** On the leader: an assignment for each member's claim. */
  assign(claims: Map<string, string>): Map<string, string>;
  assigned(assignment: string): void;
  /** The coordinator cannot expel this member within so long from now. */
  assured(milliseconds: number): void;
  /** The group has gone on without this member. It joins anew once this settles. */
  expelled(): Promise<void>;
}

/** A member of a group under Kafka's classic protocol. The coordinator decides who belongs and when to rebalance. */
export class GroupMember {
  #coordinator: Address | undefined;
  #memberId = '';
  #generation = -1;
  #mustJoin = true;
  #isJoining = false;
  #isExpelled = false;
  #hasLeft = false;
  #wake = (): void => {};
  /** When the last request was sent that found no rebalance under way. */
  #stableAt = -Infinity;

  constructor(
    private readonly client: KafkaClient,
    private readonly group: string,
    private readonly sessionMs: number,
    private readonly role: GroupRole,
  ) {}

  /** Settles after `leave`, and rejects if the group cannot be used. */
  async run(): Promise<void> {
    await Promise.all([this.#keepJoined(), this.#keepBeating()]);
  }

  /** Starts a rebalance, with a new claim. */
  rejoin(): void {
    this.#mustJoin = true;
    this.#wake();
  }

  async leave(): Promise<void> {
    this.#hasLeft = true;
    this.#wake();
    const members = [{ memberId: this.#memberId }];
    // If this fails, the session ends by itself.
    await this.#ask('beat', (connection) => leaveGroupV5.api.async(connection, this.group, members)).catch(() => {});
  }

  async #keepJoined(): Promise<void> {
    while (!this.#hasLeft) {
      if (!this.#mustJoin) await new Promise<void>((wake) => (this.#wake = wake));
      if (this.#isExpelled) {
        [this.#memberId, this.#generation, this.#isExpelled] = ['', -1, false];
        await this.role.expelled();
      }
      try {
        this.#isJoining = true;
        await this.client.persist(() => this.#join());
      } catch (error) {
        const { code } = error as KafkaError;
        if (code !== 'MEMBER_ID_REQUIRED' && !NEEDS_JOINING.has(code)) throw error;
        this.#isExpelled ||= code === 'UNKNOWN_MEMBER_ID';
        this.#mustJoin = true;
      } finally {
        this.#isJoining = false;
      }
    }
  }

  async #join(): Promise<void> {
    if (this.#hasLeft) return;
    this.#mustJoin = false;
    const { group, sessionMs, role } = this;
    const name = role.protocol;
    const protocols = [{ name, metadata: Buffer.from(role.claim()) }];
    const joined = await this.#ask('join', (connection) =>
      joinGroupV9.api
        .async(connection, group, sessionMs, REBALANCE_SESSIONS * sessionMs, this.#memberId, null, name, protocols)
        .catch((error: { response?: joinGroupV9.JoinGroupResponse }) => {
          // The first answer is a refusal that holds the member's id.
          this.#memberId ||= error.response?.memberId ?? '';
          throw error;
        }),
    );
    const [memberId, generation] = [(this.#memberId = joined.memberId!), joined.generationId];
    const claims = new Map(joined.members.map((member) => [member.memberId, String(member.metadata)]));
    const shares = Array.from(joined.leader === memberId ? role.assign(claims) : [], ([memberId, text]) => ({
      memberId,
      assignment: Buffer.from(text),
    }));
    const sentAt = performance.now();
    const { assignment } = await this.#ask('join', (connection) =>
      syncGroupV5.api.async(connection, group, generation, memberId, null, name, name, shares),
    );
    if (this.#hasLeft) return;
    this.#generation = generation;
    role.assigned(assignment.toString());
    this.#assure(sentAt, true);
  }

  /** Also during a rebalance, which may wait a whole session for a dead member. */
  async #keepBeating(): Promise<void> {
    while (!this.#hasLeft) {
      await sleep(Math.min(LONGEST_BEAT_MS, this.sessionMs / 10), undefined, { ref: false });
      const [memberId, generation, sentAt] = [this.#memberId, this.#generation, performance.now()];
      if (generation < 0 || this.#hasLeft) continue;
      const code = await this.#ask('beat', (connection) =>
        heartbeatV4.api.async(connection, this.group, generation, memberId, null),
      ).then(
        () => undefined,
        (error: KafkaError) => error.code,
      );
      if (generation !== this.#generation || memberId !== this.#memberId) continue;
      if (code === undefined || code === 'REBALANCE_IN_PROGRESS') this.#assure(sentAt, code === undefined);
      if (code === undefined || !NEEDS_JOINING.has(code)) continue;
      this.#isExpelled = code === 'UNKNOWN_MEMBER_ID';
      // Joining again for a rebalance that this member is in already would start another.
      if (this.#isExpelled || !this.#isJoining) this.rejoin();
    }
  }

  /** An answer may have waited in a frozen process, so only the time of sending counts. */
  #assure(sentAt: number, isStable: boolean): void {
    if (isStable) this.#stableAt = sentAt;
    const until = Math.min(sentAt + this.sessionMs, this.#stableAt + REBALANCE_SESSIONS * this.sessionMs);
    this.role.assured(until - performance.now());
  }

  async #ask<T>(lane: 'join' | 'beat', request: (connection: Connection) => Promise<T>): Promise<T> {
    const timeout = lane === 'beat' ? this.sessionMs / 3 : (REBALANCE_SESSIONS + 1) * this.sessionMs;
    try {
      const coordinator = (this.#coordinator ??= await this.client.coordinatorOf(this.group));
      return await this.client.lane(lane, timeout).ask(coordinator, request);
    } catch (error) {
      if (error instanceof KafkaError && error.isPassing) this.#coordinator = undefined;
      throw error;
    }
  }
}

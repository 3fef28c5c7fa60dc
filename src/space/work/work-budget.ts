import { WorkMeter } from './work-meter.ts';

/** Units of work that each phase of a tick may always do, so that a runaway in one system starves no other. */
const PHASE_RESERVE = 100_000;

/** Measures the current tick's work against its allowance. A phase is one system, or the deliveries that follow it. */
export class WorkBudget {
  readonly meter = new WorkMeter();
  /** The units of work that this tick may do. It is zero between ticks. */
  private allowance = 0;
  private tickStart = 0;
  private phaseStart = 0;
  private readonly accounts = new Map<string, WorkMeter>();
  /** The account that was charged last, and the total just after. */
  private lastAccount: WorkMeter | undefined;
  private totalAfter = 0;

  /** @param terrainMeter The terrain is shared by all games of a level, and so has a meter of its own. */
  constructor(private readonly terrainMeter: WorkMeter) {}

  get total(): number {
    return this.meter.units + this.terrainMeter.units;
  }

  get isInTick(): boolean {
    return this.allowance > 0;
  }

  /** Above 1, the tick has used its allowance and this phase has used its reserve. */
  get load(): number {
    const { total } = this;
    if (!this.isInTick) return 0;
    return Math.min((total - this.tickStart) / this.allowance, (total - this.phaseStart) / PHASE_RESERVE);
  }

  charge(units: number): void {
    this.meter.units += units;
  }

  /** A named account, which starts empty in each phase. */
  accountOf(name: string): WorkMeter {
    const account = this.accounts.get(name) ?? new WorkMeter();
    this.accounts.set(name, account);
    return account;
  }

  /**
   * Charges both the tick and an account. If the account was also the last one charged, it pays for all work since
   * then, such as the rays that it cast. Returns what the account paid.
   */
  chargeTo(account: WorkMeter, units: number): number {
    const paid = units + (account === this.lastAccount ? this.total - this.totalAfter : 0);
    account.units += paid;
    this.charge(units);
    this.lastAccount = account;
    this.totalAfter = this.total;
    return paid;
  }

  /** Runs work whose true cost depends on a cache, without counting it. The caller charges an estimate instead. */
  unmetered<T>(work: () => T): T {
    const before = this.total;
    const result = work();
    this.charge(before - this.total);
    return result;
  }

  beginTick(allowance: number): void {
    this.allowance = allowance;
    this.tickStart = this.phaseStart = this.total;
  }

  beginPhase(): void {
    this.phaseStart = this.total;
    this.lastAccount = undefined;
    if (this.accounts.size > 0) this.accounts.clear();
  }

  /** Ends the tick, and returns the units of work that it did. */
  endTick(): number {
    this.allowance = 0;
    return this.total - this.tickStart;
  }
}

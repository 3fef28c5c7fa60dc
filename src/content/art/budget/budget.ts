import type { SourceContext } from '../../../rules/language/source-context.ts';
import { formatCount } from '../limits.ts';

/** A running total with a limit. Only the first definition to exceed the limit is reported. */
export class ArtBudget {
  private spent = 0;

  /**
   * @param unit What is counted, as in "300 seconds of sound".
   * @param advice A sentence on how to spend less.
   */
  constructor(
    private readonly limit: number,
    private readonly unit: string,
    private readonly advice: string,
  ) {}

  get isExceeded(): boolean {
    return this.spent > this.limit;
  }

  /** @returns Whether the total is still within the limit. */
  spend(amount: number, site: SourceContext): boolean {
    if (this.isExceeded) return false;
    this.spent += amount;
    if (this.spent <= this.limit) return true;
    const [limit, own] = [this.limit, amount].map(formatCount);
    site.reportError(
      `This adds ${own}, and takes the level over its limit of ${limit} ${this.unit}. ${this.advice}`,
      true,
    );
    return false;
  }
}

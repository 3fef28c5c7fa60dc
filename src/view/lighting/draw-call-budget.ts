/** Counts the draw calls that shadow redraws may take in one frame. */
export class DrawCallBudget {
  spent = 0;

  constructor(private readonly calls: number) {}

  /**
   * Charges for a redraw, and returns whether it may go ahead. The first always may, or a costly one would wait for
   * ever.
   */
  spend(calls: number): boolean {
    if (this.spent > 0 && this.spent + calls > this.calls) return false;
    this.spent += calls;
    return true;
  }
}

/** The server's clock, read through the page's monotonic one. The device's date plays no part. */
export class ServiceTime {
  private offset = Number.NaN;
  private frozenAt?: number;

  now(): number {
    return this.frozenAt ?? performance.now() + (this.offset || 0);
  }

  /** Stands still until the next `sync`: without a link, nobody knows whether clocks run. */
  freeze(): void {
    this.frozenAt = this.now();
  }

  /** Takes an answer that has just arrived, to a question sent at `askedAt`. */
  sync(serverNow: number, askedAt: number): void {
    this.frozenAt = undefined;
    const arrived = performance.now();
    const earliest = serverNow - arrived;
    const latest = serverNow - askedAt;
    // An estimate that fits the round trip is kept, so that a slow answer doesn't jolt the clocks.
    if (!(this.offset >= earliest && this.offset <= latest)) this.offset = (earliest + latest) / 2;
  }
}

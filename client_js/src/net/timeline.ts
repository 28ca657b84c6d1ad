import { batch, computed, signal } from '@preact/signals';
import type { LastMove, Replay, Step } from '../wire/protocol';
import { Refused } from './http';

/** Positions fetched at a time. */
const PAGE = 40;
const RETRY_AFTER = 2000;

/** Fetches a replay route with the given query string. */
type LoadReplay = (query: string) => Promise<Replay>;

/** A position as one seat saw it, or for null as spectators did. */
export type SeenStep = Step & { seat: number | null };

/** A game's moves and earlier positions, fetched as they are needed, and a cursor over them. */
export class Timeline {
  readonly options = signal<Replay['options'] | null>(null);
  readonly plies = signal(0);
  /** The ply that is being looked at. Null follows the latest. */
  readonly cursor = signal<number | null>(null);
  readonly ply = computed(() => Math.min(this.cursor.value ?? Infinity, this.plies.value));
  /** By the ply that each led to. */
  readonly moves = signal<ReadonlyMap<number, LastMove>>(new Map());
  readonly steps = signal<ReadonlyMap<number, SeenStep>>(new Map());
  readonly problem = signal<Error | null>(null);

  private epoch = 0;
  private viewer: number | null = null;
  private readonly underWay = new Set<string>();

  constructor(private readonly load: LoadReplay) {}

  /** Forgets all that was fetched, and ignores answers still to come. */
  forget(): void {
    this.epoch++;
    this.underWay.clear();
    batch(() => {
      this.moves.value = new Map();
      this.steps.value = new Map();
    });
  }

  /** Notes where the game now stands, and fetches whatever moves were missed. */
  reach(plies: number, last: LastMove | null): void {
    batch(() => {
      this.plies.value = plies;
      if (last && plies) this.moves.value = new Map(this.moves.peek()).set(plies, last);
    });
    void this.fetchMoves();
  }

  go(ply: number): void {
    this.cursor.value = ply >= this.plies.peek() ? null : Math.max(0, ply);
  }

  /** Makes sure that `steps` will hold the position at `ply`, as `seat` saw it. */
  want(ply: number, seat: number | null): void {
    this.viewer = seat;
    const page = `start=${ply - (ply % PAGE)}&count=${PAGE}&views=true`;
    const wanted = () =>
      seat === this.viewer && this.steps.peek().get(ply)?.seat !== seat && ply <= this.plies.peek();
    void this.fetch(seat === null ? page : `${page}&seat=${seat}`, wanted, ({ steps }) => {
      if (seat !== this.viewer) return;
      const kept = [...this.steps.peek()].filter(([, step]) => step.seat === seat);
      this.steps.value = new Map([
        ...steps.map((step) => [step.ply, { ...step, seat }] as const),
        ...kept,
      ]);
    });
  }

  private fetchMoves(): Promise<void> {
    const wanted = () => {
      const known = this.moves.peek();
      for (let ply = this.plies.peek(); ply > 0; ply--) if (!known.has(ply)) return true;
      return this.options.peek() === null;
    };
    return this.fetch('views=false', wanted, ({ options, steps }) => {
      const fetched = steps.flatMap(({ ply, last }) => (last ? [[ply, last] as const] : []));
      // What came by socket wins: it may hold the viewer's own secrets.
      this.moves.value = new Map([...fetched, ...this.moves.peek()]);
      this.options.value ??= options;
    });
  }

  private async fetch(query: string, wanted: () => boolean, take: (replay: Replay) => void) {
    if (this.underWay.has(query) || !wanted()) return;
    const epoch = this.epoch;
    this.underWay.add(query);
    while (epoch === this.epoch && wanted()) {
      try {
        const replay = await this.load(query);
        if (epoch !== this.epoch) return;
        batch(() => take(replay));
        this.problem.value = null;
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        this.problem.value = error;
        if (!error.passing) break;
      }
      if (wanted()) await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
    }
    if (epoch === this.epoch) this.underWay.delete(query);
  }
}

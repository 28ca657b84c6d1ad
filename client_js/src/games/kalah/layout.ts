// Where everything lies on a mancala board. A place is an index of the ring that the server's
// events use: seat 0's pits and store, then seat 1's.

export interface Point {
  x: number;
  y: number;
}

/** A hollow with round ends, by its centre. */
export interface Bowl extends Point {
  width: number;
  height: number;
  seat: number;
  /** From 1, or null for a store. */
  pit: number | null;
  /** On the rim, for the number of stones. */
  tally: Point;
  /** For a pit's number, between the rows, or for a store's owner, at their end of it. */
  inner: Point;
}

export interface Layout {
  width: number;
  height: number;
  upright: boolean;
  /** Pixels to a unit. */
  scale: number;
  /** Enlarges the figures on a board that is drawn small. */
  zoom: number;
  rim: number;
  stoneRadius: number;
  bowls: Bowl[];
}

const PITCH = 100;
const PIT = 88;
const STORE = 92;
const END = 20;
const AISLE = 50;
const RIM = 44;
const MAX_SCALE = 1.6;
/** Below the board, for its thickness and shadow. */
export const FOOT = 22;

/** The style of the board's element. */
export function boardSize({ width, height, scale }: Layout) {
  return {
    width: `${width * scale}px`,
    height: `${height * scale}px`,
    marginBottom: `${FOOT * scale}px`,
  };
}

/** The largest board that fits a box of pixels, with the row or the store of `nearest` lowest. */
export function layOut(pits: number, stones: number, nearest: number, box: [number, number]) {
  const length = 2 * (END + STORE) + pits * PITCH + 14;
  const narrowest = 2 * (RIM + PIT) + AISLE;
  const scaleFor = (width: number, height: number) =>
    Math.min(box[0] / width, box[1] / (height + FOOT), MAX_SCALE);
  const upright = scaleFor(narrowest, length) > scaleFor(length, narrowest);
  const roughly = upright ? scaleFor(narrowest, length) : scaleFor(length, narrowest);
  const zoom = Math.min(1.9, Math.max(1, 0.66 / roughly));
  const rim = RIM * zoom;
  const aisle = AISLE * Math.sqrt(zoom);

  // Pits grow longer where there is room across the board.
  const room = upright ? box[0] / roughly : box[1] / roughly - FOOT;
  const depth = Math.min(upright ? 260 : 132, Math.max(PIT, (room - aisle) / 2 - rim));
  const breadth = 2 * (rim + depth) + aisle;
  const [width, height] = upright ? [breadth, length] : [length, breadth];

  const bowls = Array.from({ length: 2 * pits + 2 }, (_, place): Bowl => {
    const seat = place > pits ? 1 : 0;
    const index = place % (pits + 1);
    const side = seat === nearest ? 1 : -1;
    // Both are measured from the board's centre, as the bowl's owner sees it.
    const at = (along: number, across: number): Point =>
      upright
        ? { x: width / 2 - side * across, y: height / 2 + side * along }
        : { x: width / 2 + side * along, y: height / 2 + side * across };
    const isStore = index === pits;
    const along = isStore ? (length - STORE) / 2 - END : (index - (pits - 1) / 2) * PITCH;
    const [short, long] = isStore ? [STORE, 2 * depth + aisle] : [PIT, depth];
    return {
      ...at(along, isStore ? 0 : (aisle + depth) / 2),
      width: upright ? long : short,
      height: upright ? short : long,
      seat,
      pit: isStore ? null : index + 1,
      tally: at(isStore ? along - 10 : along, (breadth - rim) / 2),
      inner: at(along, isStore ? long / 2 - 24 : aisle * 0.24),
    };
  });

  const crowd = Math.max(4, stones / (2 * pits)) + 9;
  const stoneRadius = Math.min(upright ? 18 : 15, 0.47 * Math.sqrt((PIT * depth) / crowd));
  const scale = scaleFor(width, height);
  return { width, height, upright, scale, zoom, rim, stoneRadius, bowls } satisfies Layout;
}

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** The nth point of a sunflower's head, which stays a tidy heap however many are taken. */
export function spiral(n: number, spacing: number, turn: number): Point {
  const reach = spacing * Math.sqrt(n + 0.45);
  const angle = n * GOLDEN_ANGLE + turn;
  return { x: reach * Math.cos(angle), y: reach * Math.sin(angle) };
}

/** Each stone rolls as near the middle as the others let it, and a full bowl piles up. */
function* settle(bowl: Bowl, radius: number): Generator<Point, never> {
  const half = Math.min(bowl.width, bowl.height) / 2;
  const straight = { x: bowl.width / 2 - half, y: bowl.height / 2 - half };
  const beyond = (at: number, limit: number) => Math.max(0, Math.abs(at) - limit);
  const fineness = radius / 4;
  const tries = (Math.max(bowl.width, bowl.height) / 2 / fineness) ** 2;
  for (let layer = 0; ; layer++) {
    const turn = (bowl.pit ?? 0) * 1.9 + bowl.seat * 0.8 + layer * 1.3;
    const reach = half - radius - (layer % 2 ? 9 : 2);
    const laid: Point[] = [];
    // The first lies off centre, so that three or four make a balanced group.
    for (let n = layer % 2 ? 0 : 14; n < tries; n++) {
      const { x, y } = spiral(n, fineness, turn);
      if (Math.hypot(beyond(x, straight.x), beyond(y, straight.y)) > reach) continue;
      if (laid.some((other) => Math.hypot(other.x - x, other.y - y) < radius * 1.78)) continue;
      laid.push({ x, y });
      yield { x: bowl.x + x, y: bowl.y + y };
    }
  }
}

const heaps = new WeakMap<Bowl, { points: Point[]; more: Generator<Point, never> }>();

/** Where the stones of a bowl lie. One more never moves the others. */
export function heap(bowl: Bowl, count: number, radius: number): Point[] {
  const known = heaps.get(bowl) ?? { points: [], more: settle(bowl, radius) };
  heaps.set(bowl, known);
  while (known.points.length < count) known.points.push(known.more.next().value);
  return known.points.slice(0, count);
}

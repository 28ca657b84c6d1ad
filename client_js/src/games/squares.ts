// Squares by name, as in "c3". x and y count from 0 at a1.
export function squareName(x: number, y: number): string {
  return `${String.fromCharCode(97 + x)}${y + 1}`;
}

export function squareAt(name: string): [x: number, y: number] {
  return [name.charCodeAt(0) - 97, Number(name.slice(1)) - 1];
}

export function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, at) => at);
}

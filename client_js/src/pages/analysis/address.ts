// Keeps the address a link to the tree and the cursor: `#TREE.12` is at the twelfth node.
import { useLayoutEffect, useRef } from 'preact/hooks';
import { rememberVisit, setFragment } from '../../app/router';
import { readRecord } from '../replay/reading';
import { packed, unpacked } from './link';
import { Study } from './study';
import { subtree } from './tree';

/** Browsers limit how often the address may change, and a held key would pass that. */
const PAUSE = 350;

/** Where edits that the address doesn't have yet wait in `sessionStorage` during a reload. */
const UNWRITTEN = 'parlour.unwritten-analysis';

/** The fragment that each was last read from or written to. */
const fragments = new WeakMap<Study, string>();

/** False once another link has been put into the address bar. */
export const isAtAddress = (study: Study) =>
  (fragments.get(study) ?? '') === location.hash.slice(1);

const placeIn = ({ tree, at }: Study) => subtree(tree.root).indexOf(at.peek());

export async function fragmentOf(study: Study): Promise<string> {
  const place = placeIn(study);
  return `${await packed(study.tree.record())}.${place}`;
}

/** Packing takes a moment, which a page that is closing doesn't have. */
function keepUnwritten(study: Study | null): void {
  const address = location.href;
  const kept = study && { address, record: study.tree.record(), place: placeIn(study) };
  try {
    if (kept) sessionStorage.setItem(UNWRITTEN, JSON.stringify(kept));
    else sessionStorage.removeItem(UNWRITTEN);
  } catch {
    // Storage is full or forbidden.
  }
}

/** The study that this address was about to become when the page was last closed. */
export function unwrittenStudy(): Study | null {
  try {
    const { address, record, place } = JSON.parse(sessionStorage.getItem(UNWRITTEN) ?? '');
    if (address !== location.href) return null;
    const study = new Study(record, ({ root }) => subtree(root)[place]);
    study.edits.value++;
    fragments.set(study, location.hash.slice(1));
    return study;
  } catch {
    return null;
  }
}

/** Null if it can't be unpacked. */
export async function studyIn(fragment: string, game: string): Promise<Study | null> {
  const [link = '', place] = fragment.split('.');
  const file = await unpacked(link).catch(() => null);
  const record = file && (await readRecord([file], game));
  if (record?.game !== game) return null;
  const study = new Study(record, ({ root }) => subtree(root)[Number(place)]);
  fragments.set(study, fragment);
  return study;
}

export function useAddress(study: Study): void {
  const written = useRef(Number.NEGATIVE_INFINITY);
  const [at, edits] = [study.at.value, study.edits.value];
  // Not useEffect, which waits for a frame that a reload may forestall.
  useLayoutEffect(() => {
    // An untouched board keeps its plain address.
    if (!edits && !location.hash && !history.state?.opened) return;
    const isHere = rememberVisit();
    const pending = new AbortController();
    const isDue = () => !pending.signal.aborted && isHere() && isAtAddress(study);
    const write = async () => {
      const fragment = await fragmentOf(study);
      if (!isDue()) return;
      written.current = performance.now();
      setFragment(fragment);
      fragments.set(study, fragment);
      pending.abort();
      keepUnwritten(null);
    };
    const timer = setTimeout(write, Math.max(0, written.current + PAUSE - performance.now()));
    addEventListener('pagehide', () => isDue() && keepUnwritten(study), { signal: pending.signal });
    return () => {
      pending.abort();
      clearTimeout(timer);
    };
  }, [at, edits]);
}

// Keeps the address a link to the tree and the cursor: `#TREE.12` is at the twelfth node.
import { useEffect, useRef } from 'preact/hooks';
import { route, setFragment } from '../../app/router';
import { readRecord } from '../replay/reading';
import { packed, unpacked } from './link';
import { Study } from './study';
import { subtree } from './tree';

/** Browsers limit how often the address may change, and a held key would pass that. */
const PAUSE = 350;

/** The fragment that each was last read from or written to. */
const fragments = new WeakMap<Study, string>();

/** False once another link has been put into the address bar. */
export const isAtAddress = (study: Study) =>
  (fragments.get(study) ?? '') === location.hash.slice(1);

export async function fragmentOf({ tree, at }: Study): Promise<string> {
  const place = subtree(tree.root).indexOf(at.peek());
  return `${await packed(tree.record())}.${place}`;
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
  useEffect(() => {
    // An untouched board keeps its plain address.
    if (!edits && !location.hash && !history.state?.opened) return;
    const visit = route.peek().key;
    let isLatest = true;
    const write = async () => {
      const fragment = await fragmentOf(study);
      if (!isLatest || route.peek().key !== visit) return;
      written.current = performance.now();
      setFragment(fragment);
      fragments.set(study, fragment);
    };
    const timer = setTimeout(write, Math.max(0, written.current + PAUSE - performance.now()));
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  }, [at, edits]);
}

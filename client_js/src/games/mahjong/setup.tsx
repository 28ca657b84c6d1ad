import { useId, useLayoutEffect, useState } from 'preact/hooks';
import { get, post } from '../../net/http';
import { capital } from '../../pages/words';
import { Button, classes } from '../../ui/button';
import { Switch } from '../../ui/fields';
import { FilePicker, useFileDrop } from '../../ui/files';
import { Loading, useLoaded } from '../../ui/lazy';
import { announce, explain } from '../../ui/notices';
import { stored } from '../../ui/stored';
import type { Options } from '../../wire/mahjong';
import type { SetupProps } from '../module';
import { bestTimes } from './best-times';
import type { Place } from './geometry';
import { Silhouette } from './silhouette';
import { duration } from './words';
import './setup.css';

const IMPORTS_KEPT = 40;
const FOR_PHONES = 'lantern';
const UPRIGHT_PHONE = '(width < 30rem) and (orientation: portrait)';

interface Layout {
  name: string;
  tiles: Place[];
}

interface Answer {
  layouts: Layout[];
  skipped: { message: string }[];
}

const imported = stored<Layout[]>('mahjong-layouts', []);

function same(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** A link can put anything in `layout`. */
function arePlaces(layout: unknown): layout is Place[] {
  const isPlace = (place: unknown) =>
    Array.isArray(place) && place.length === 3 && place.every(Number.isInteger);
  return Array.isArray(layout) && layout.length > 0 && layout.every(isPlace);
}

function useImport(choose: (layout: Place[]) => void) {
  const [problems, setProblems] = useState<string[]>([]);
  async function read(files: File[]): Promise<void> {
    const [added, faults]: [Layout[], string[]] = [[], []];
    for (const file of files) {
      const name = encodeURIComponent(capital(file.name.replace(/\.\w+$/, '')));
      try {
        const { layouts, skipped } = await post<Answer>(`api/layouts?name=${name}`, file);
        added.push(...layouts);
        faults.push(...skipped.map(({ message }) => `${file.name}: ${message}`));
      } catch (error) {
        faults.push(`${file.name}: ${explain(error)}`);
      }
    }
    setProblems(faults);
    if (!added[0]) return;
    const distinct = new Map(
      [...added, ...imported.peek()].map((layout) => [layout.tiles.join(), layout]),
    );
    imported.value = [...distinct.values()].slice(0, Math.max(IMPORTS_KEPT, added.length));
    choose(added[0].tiles);
    announce(`Added ${added.map(({ name }) => name).join(', ')}.`);
  }
  return { read, problems, dropping: useFileDrop(read) };
}

function Layouts({ options, onChange }: SetupProps<Options>) {
  const group = useId();
  const { value: builtIn, error } = useLoaded(() => get<Answer>('api/layouts'));
  const choose = (layout: string | Place[]) => onChange({ ...options, layout });
  const { read, problems, dropping } = useImport(choose);
  const [linked] = useState(options.layout);
  if (!builtIn) return <Loading error={error} />;

  const chosen = typeof options.layout === 'string' ? options.layout.toLowerCase() : options.layout;
  const isNew = arePlaces(linked) && !imported.value.some(({ tiles }) => same(tiles, linked));
  const own = [...imported.value, ...(isNew ? [{ name: 'From the link', tiles: linked }] : [])];
  const choices = [
    ...builtIn.layouts.map(({ name, tiles }) => ({ name: capital(name), tiles, value: name })),
    ...own.map((layout) => ({ ...layout, value: layout.tiles })),
  ];
  const removable = imported.value.find(({ tiles }) => same(tiles, chosen));
  const remove = () => {
    imported.value = imported.value.filter((layout) => layout !== removable);
    choose('turtle');
  };
  return (
    <fieldset class={classes('field mj-layouts', dropping && 'dropping')}>
      <legend class="field-label">Layout</legend>
      <div class="mj-choices">
        {choices.map(({ name, tiles, value }) => {
          const [best] = bestTimes(value, !!options.tournament);
          return (
            <label key={String(value)}>
              <input
                type="radio"
                name={group}
                checked={same(value, chosen)}
                onChange={() => choose(value)}
              />
              <span class="mj-preview felt">
                <Silhouette places={tiles} />
              </span>
              <bdi>{name}</bdi>
              <span class="soft">
                {best
                  ? `Best ${duration(best.time)}`
                  : value === FOR_PHONES
                    ? 'For phones'
                    : `${tiles.length} tiles`}
              </span>
            </label>
          );
        })}
      </div>
      <div class="row">
        <FilePicker multiple onFiles={read}>
          Import layouts
        </FilePicker>
        <span class="soft small mj-formats">Pick or drop KMahjongg, Kyodai or GNOME files.</span>
        {removable && (
          <Button kind="quiet" icon="close" onClick={remove}>
            Forget this one
          </Button>
        )}
      </div>
      <div class="problem small" role="alert">
        {problems.map((problem) => (
          <p key={problem}>{problem}</p>
        ))}
      </div>
    </fieldset>
  );
}

function GameNumber({ options, seats, onChange }: SetupProps<Options>) {
  const [text, setText] = useState(String(options.number ?? ''));
  const readNumber = (typed: string) => typed.replace(/[\s#]/g, '');
  const fits = (digits: string) => /^\d*$/.test(digits) && Number.isSafeInteger(+digits);
  const valid = fits(readNumber(text));
  const problem = `A game number is a whole number up to ${Number.MAX_SAFE_INTEGER}.`;
  const secret = seats > 1 || options.tournament;
  return (
    <label class="field">
      <span class="field-label">Game number</span>
      <input
        class="input"
        inputMode="numeric"
        placeholder="Random"
        value={text}
        aria-invalid={!valid}
        ref={(input) => input?.setCustomValidity(valid ? '' : problem)}
        onInput={({ currentTarget: { value } }) => {
          setText(value);
          const digits = readNumber(value);
          if (fits(digits)) onChange({ ...options, number: digits ? +digits : null });
        }}
      />
      <span class={classes('small', valid ? 'soft' : 'problem')}>
        {valid ? 'The same number always gives the same deal, and every deal can be won.' : problem}
        {valid &&
          secret &&
          ' A random one stays secret until the end; one that you choose doesn’t.'}
      </span>
    </label>
  );
}

export default function Setup(props: SetupProps<Options>) {
  const { options, onChange } = props;
  // The Turtle's tiles are too small for a finger there. A link to a deal keeps its layout.
  useLayoutEffect(() => {
    if (!location.search && matchMedia(UPRIGHT_PHONE).matches)
      onChange({ ...options, layout: FOR_PHONES });
  }, []);
  return (
    <>
      <Layouts {...props} />
      <GameNumber {...props} />
      <Switch
        label="Tournament mode"
        hint="No undo, hint, shuffle or pane of removed tiles."
        value={!!options.tournament}
        onChange={(tournament) => onChange({ ...options, tournament })}
      />
    </>
  );
}

import { plural, t } from '@lingui/core/macro';
import { useId, useLayoutEffect, useState } from 'preact/hooks';
import { useKept } from '../../app/visits';
import { formatList, sentences } from '../../i18n/formats';
import { type Phrase, translated } from '../../i18n/phrases';
import { get, post } from '../../net/http';
import { Button, classes } from '../../ui/button';
import { Switch } from '../../ui/fields';
import { FilePicker, useFileDrop } from '../../ui/files';
import { Loading, useLoaded } from '../../ui/lazy';
import { announce, explain } from '../../ui/notices';
import { printable } from '../../ui/printable';
import type { Options } from '../../wire/mahjong';
import type { SetupProps } from '../module';
import { bestTimes } from './best-times';
import type { Place } from './geometry';
import {
  addFromLink,
  addImported,
  DEFAULT_LAYOUT,
  findImported,
  imported,
  keyOf,
  type Layout,
  latest,
  layoutName,
  MAX_NAME,
  ownName,
} from './layouts';
import { Silhouette } from './silhouette';
import { capitalised, duration } from './words';
import './setup.css';

const FOR_PHONES = 'lantern';
const UPRIGHT_PHONE = '(width < 30rem) and (orientation: portrait)';

interface Answer {
  layouts: Layout[];
  skipped: Phrase[];
}

/** A link can put anything in `layout`. */
function arePlaces(layout: unknown): layout is Place[] {
  const isPlace = (place: unknown) =>
    Array.isArray(place) && place.length === 3 && place.every(Number.isInteger);
  return Array.isArray(layout) && layout.length > 0 && layout.every(isPlace);
}

function useImport(choose: (layout: Place[]) => void) {
  const [problems, setProblems] = useState<(() => string)[]>([]);
  async function read(files: File[]): Promise<void> {
    const [added, faults]: [Layout[], typeof problems] = [[], []];
    for (const file of files) {
      const name = encodeURIComponent(capitalised(file.name.replace(/\.\w+$/, '')));
      try {
        const { layouts, skipped } = await post<Answer>(`api/layouts?name=${name}`, file);
        added.push(...layouts);
        for (const why of await Promise.all(skipped.map(translated)))
          faults.push(() => `${file.name}: ${why.message}`);
      } catch (error) {
        faults.push(() => `${file.name}: ${explain(error)}`);
      }
    }
    setProblems(faults);
    if (!added[0]) return;
    addImported(added);
    choose(added[0].tiles);
    announce(
      t`Added ${{
        layouts: formatList(
          added.map(({ name }) => name),
          'unit',
        ),
      }}.`,
    );
  }
  return { read, problems: problems.map((words) => words()), dropping: useFileDrop(read) };
}

function Layouts({
  options,
  choose,
}: {
  options: Options;
  choose(layout: string | Place[]): void;
}) {
  const group = useId();
  const { value: builtIn, error } = useLoaded(() => get<Answer>('api/layouts'));
  const { read, problems, dropping } = useImport(choose);
  if (!builtIn) return <Loading error={error} />;

  const { layout } = options;
  const chosen = typeof layout === 'string' || arePlaces(layout) ? layout : '';
  const removable = findImported(chosen);
  // Such as the layout of a friend's race.
  const unnamed =
    arePlaces(chosen) && !removable
      ? [{ name: ownName(chosen) ?? t`Own layout`, tiles: chosen }]
      : [];
  const own = [...imported.value, ...unnamed];
  const choices = [
    ...builtIn.layouts.map(({ name, tiles }) => ({
      name: layoutName({ layout: name }),
      tiles,
      value: name,
    })),
    ...own.map((layout) => ({ ...layout, value: layout.tiles })),
  ];
  const remove = () => {
    imported.value = imported.value.filter((layout) => layout !== removable);
    choose(DEFAULT_LAYOUT);
  };
  return (
    <fieldset class={classes('field mj-layouts', dropping && 'dropping')}>
      <legend class="field-label">{t`Layout`}</legend>
      <div class="mj-choices">
        {choices.map(({ name, tiles, value }) => {
          const count = tiles.length;
          const [best] = bestTimes(value, !!options.tournament);
          return (
            <label key={String(value)}>
              <input
                type="radio"
                name={group}
                checked={keyOf(value) === keyOf(chosen)}
                // Not `onChange`: a click on the layout that was offered makes it a choice too.
                onClick={() => choose(value)}
              />
              <span class="mj-preview felt">
                <Silhouette places={tiles} />
              </span>
              <bdi>{name}</bdi>
              <span class="soft">
                {best
                  ? t`Best ${{ time: duration(best.time) }}`
                  : value === FOR_PHONES
                    ? t`For phones`
                    : plural(count, { one: '# tile', other: '# tiles' })}
              </span>
            </label>
          );
        })}
      </div>
      <div class="row">
        <FilePicker multiple onFiles={read}>{t`Import layouts`}</FilePicker>
        <span class="soft small mj-formats">{t`Pick or drop KMahjongg, Kyodai or GNOME files.`}</span>
        {removable && (
          <Button kind="quiet" icon="close" onClick={remove}>{t`Forget this one`}</Button>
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

/** Japanese and Arabic keyboards type digits of their own. */
function readNumber(typed: string): string {
  return typed
    .normalize('NFKC')
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[\s#]/g, '');
}

function GameNumber({ options, seats, onChange }: SetupProps<Options>) {
  const [text, setText] = useState(String(options.number ?? ''));
  const fits = (digits: string) => /^\d*$/.test(digits) && Number.isSafeInteger(+digits);
  const valid = fits(readNumber(text));
  const problem = t`A game number is a whole number up to ${{ most: Number.MAX_SAFE_INTEGER }}.`;
  const secret = seats > 1 || options.tournament;
  return (
    <label class="field">
      <span class="field-label">{t`Game number`}</span>
      <input
        class="input"
        inputMode="numeric"
        placeholder={t({ message: 'Random', context: 'game number' })}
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
        {valid
          ? sentences(
              t`A number and a layout always give the same deal, and every deal can be won.`,
              secret && t`A random one stays secret until the end; one that you choose doesn’t.`,
            )
          : problem}
      </span>
    </label>
  );
}

/** The layout to offer. The Turtle's tiles are too small for a finger on an upright phone. */
function offered(): string | Place[] {
  return latest.peek().layout ?? (matchMedia(UPRIGHT_PHONE).matches ? FOR_PHONES : DEFAULT_LAYOUT);
}

export default function Setup(props: SetupProps<Options>) {
  const { options } = props;
  function onChange(next: Options): void {
    const layout_name = arePlaces(next.layout) ? ownName(next.layout) : undefined;
    props.onChange({ ...next, layout_name });
  }
  const [query] = useState(() => new URLSearchParams(location.search));
  const [chosen, setChosen] = useKept('layout is chosen', query.has('layout'));
  // A number alone means the default layout, so that it is the same deal on every device.
  function change(next: Options): void {
    onChange(chosen ? next : { ...next, layout: next.number == null ? offered() : DEFAULT_LAYOUT });
  }
  function choose(layout: string | Place[]): void {
    setChosen(true);
    onChange({ ...options, layout });
  }
  useLayoutEffect(() => {
    const { layout } = options;
    const name = printable(query.get('name') ?? '', MAX_NAME) || t`From a link`;
    if (query.has('layout') && arePlaces(layout)) addFromLink({ name, tiles: layout });
    change(options);
  }, []);
  return (
    <>
      <Layouts options={options} choose={choose} />
      <GameNumber {...props} onChange={change} />
      {!props.inTournament && (
        <Switch
          label={t`Tournament mode`}
          hint={t`No undo, hint, shuffle or pane of removed tiles.`}
          value={!!options.tournament}
          onChange={(tournament) => onChange({ ...options, tournament })}
        />
      )}
    </>
  );
}

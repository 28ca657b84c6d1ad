import { plural, t } from '@lingui/core/macro';
import { useMemo } from 'preact/hooks';
import { useKept } from '../../app/visits';
import { unmirrored } from '../../i18n/formats';
import { language } from '../../i18n/language';
import { inWords, type Phrase } from '../../i18n/phrases';
import { Button } from '../../ui/button';
import { TextField } from '../../ui/fields';
import { isolated, shownName } from '../../ui/names';
import type { Record } from '../../wire/protocol';
import '../lobby/listings.css';

const PAGE = 25;
const MAX_REASONS = 200;

/** The answer of POST /api/records. */
export interface Reading {
  records: Record[];
  skipped: (Phrase & { index: number })[];
}

/** As the file gives them. */
export function eventAndDate({ event, date }: Record): string[] {
  return [event && isolated(event), date && unmirrored(date)].flatMap((fact) => fact || []);
}

/** Each game with its number in the file, which counts the skipped ones too. */
function describe({ records, skipped }: Reading) {
  const gaps = new Set(skipped.map(({ index }) => index));
  let index = -1;
  return records.map((record) => {
    do index++;
    while (gaps.has(index));
    const players = record.players?.flatMap((name) => (name ? isolated(shownName(name)) : []));
    const title = `${index + 1}. ${players?.join(' – ') || t`Unnamed players`}`;
    const moves = plural({ count: record.moves.length }, { one: '# move', other: '# moves' });
    const facts = [...eventAndDate(record), moves].join(' · ');
    return { record, title, facts, text: `${title} ${facts}`.toLowerCase() };
  });
}

export function Chooser({
  reading,
  onChoose,
}: {
  reading: Reading;
  onChoose(record: Record): void;
}) {
  const { records, skipped } = reading;
  const [search, setSearch] = useKept('search', '');
  const [shown, setShown] = useKept('shown', PAGE);
  const games = useMemo(() => describe(reading), [reading, language.value]);
  const words = records.length > PAGE ? search.toLowerCase().split(/\s+/) : [];
  const found = games.filter(({ text }) => words.every((word) => text.includes(word)));
  return (
    <section class="listings" aria-label={t`Games in the file`}>
      <h2>
        {records.length
          ? plural(
              { count: records.length },
              { one: 'Choose from # game', other: 'Choose from # games' },
            )
          : t`No game could be read`}
      </h2>
      {skipped.length > 0 && (
        <details class="skipped" open={skipped.length <= 3 || !records.length}>
          <summary>
            {plural({ count: skipped.length }, { one: '# game skipped', other: '# games skipped' })}
          </summary>
          <ul>
            {skipped.slice(0, MAX_REASONS).map(({ index, ...why }) => (
              <li key={index}>{inWords(why)}</li>
            ))}
            {skipped.length > MAX_REASONS && (
              <li>{t`And ${{ count: skipped.length - MAX_REASONS }} more.`}</li>
            )}
          </ul>
        </details>
      )}
      {records.length > PAGE && (
        <TextField
          label={t`Search`}
          placeholder={t`A player, an event or a year`}
          value={search}
          onChange={setSearch}
        />
      )}
      {found.length > 0 ? (
        <ul class="card">
          {found.slice(0, shown).map(({ record, title, facts }) => (
            <li key={title}>
              <button type="button" class="listing" onClick={() => onChoose(record)}>
                <span class="cut-lines">
                  <strong>{title}</strong>
                  <span class="soft small">{facts}</span>
                </span>
                <span class="listing-standing small">
                  {record.result?.scores.join(' – ') || t`Unfinished`}
                </span>
              </button>
            </li>
          ))}
        </ul>
      ) : (
        records.length > 0 && <p class="listings-empty soft">{t`No game matches that.`}</p>
      )}
      {found.length > shown && (
        <Button onClick={() => setShown(shown + 4 * PAGE)}>
          {t`Show more (${{ count: found.length - shown }} left)`}
        </Button>
      )}
    </section>
  );
}

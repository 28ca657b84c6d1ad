import { useMemo } from 'preact/hooks';
import { useKept } from '../../app/visits';
import { Button } from '../../ui/button';
import { TextField } from '../../ui/fields';
import { isolated } from '../../ui/names';
import type { Record } from '../../wire/protocol';
import { plural } from '../words';
import '../lobby/listings.css';

const PAGE = 25;
const MAX_REASONS = 200;

/** The answer of POST /api/records. */
export interface Reading {
  records: Record[];
  skipped: { index: number; message: string }[];
}

/** Each game with its number in the file, which counts the skipped ones too. */
function describe({ records, skipped }: Reading) {
  const gaps = new Set(skipped.map(({ index }) => index));
  let index = -1;
  return records.map((record) => {
    do index++;
    while (gaps.has(index));
    const title = `${index + 1}. ${record.players?.filter(Boolean).map(isolated).join(' – ') || 'Unnamed players'}`;
    const facts = [isolated(record.event ?? ''), record.date, plural(record.moves.length, 'move')]
      .filter(Boolean)
      .join(' · ');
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
  const games = useMemo(() => describe(reading), [reading]);
  const words = records.length > PAGE ? search.toLowerCase().split(/\s+/) : [];
  const found = games.filter(({ text }) => words.every((word) => text.includes(word)));
  return (
    <section class="listings" aria-label="Games in the file">
      <h2>
        {records.length ? `Choose from ${plural(records.length, 'game')}` : 'No game could be read'}
      </h2>
      {skipped.length > 0 && (
        <details class="skipped" open={skipped.length <= 3 || !records.length}>
          <summary>{plural(skipped.length, 'game')} skipped</summary>
          <ul>
            {skipped.slice(0, MAX_REASONS).map(({ index, message }) => (
              <li key={index}>{message}</li>
            ))}
            {skipped.length > MAX_REASONS && <li>And {skipped.length - MAX_REASONS} more.</li>}
          </ul>
        </details>
      )}
      {records.length > PAGE && (
        <TextField
          label="Search"
          placeholder="A player, an event or a year"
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
                  {record.result?.scores.join(' – ') || 'Unfinished'}
                </span>
              </button>
            </li>
          ))}
        </ul>
      ) : (
        records.length > 0 && <p class="listings-empty soft">No game matches that.</p>
      )}
      {found.length > shown && (
        <Button onClick={() => setShown(shown + 4 * PAGE)}>
          Show more ({found.length - shown} left)
        </Button>
      )}
    </section>
  );
}

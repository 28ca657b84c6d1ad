// From a spreadsheet's file to members, by way of a preview.
import { plural, t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { useKept } from '../../app/visits';
import { formatList, sentences } from '../../i18n/formats';
import { inWords, type Phrase } from '../../i18n/phrases';
import { post, Refused } from '../../net/http';
import { Button, classes } from '../../ui/button';
import { Segmented } from '../../ui/fields';
import { FilePicker, useFileDrop } from '../../ui/files';
import { useInputGuard } from '../../ui/input-guard';
import { Loading } from '../../ui/lazy';
import { isolated } from '../../ui/names';
import { explain, toast } from '../../ui/notices';
import type { Card } from '../../wire/protocol';
import { CardSheets } from './card-sheets';
import { rosterCards } from './given-cards';
import '../../ui/drop-zone.css';

const MAX_BYTES = 2 * 1024 * 1024;
const PREVIEWED = 50;
const NAMED = 10;

interface Draft {
  /** A copy, so that what is imported is what was previewed, even if the file is saved again. */
  data: Blob;
  people: Card[];
  /** The preview in which nobody is taken for a member by name alone. */
  apart: Card[];
  /** The organiser has said that those are other people. */
  namesakes: boolean;
}

function Problem({ error }: { error: unknown }) {
  const answer = error instanceof Refused ? error.answer : undefined;
  const { rows } = (answer ?? {}) as { rows?: { row: number; problem: Phrase }[] };
  return (
    <div class="roster-problem" role="alert">
      <strong>{explain(error)}</strong>
      {!!rows?.length && (
        <>
          <ul>
            {rows.map(({ row, problem }) => (
              <li key={row}>{t`Row ${row}: ${{ problem: inWords(problem) }}`}</li>
            ))}
          </ul>
          <p>{t`Correct the file, and choose it again.`}</p>
        </>
      )}
    </div>
  );
}

interface PreviewProps {
  draft: Draft;
  onNamesakes(namesakes: boolean): void;
  onConfirm(): void;
  onCancel(): void;
}

function Namesakes({ draft: { people, namesakes }, onNamesakes }: PreviewProps) {
  const alike = people.filter((one) => one.by_name);
  if (!alike.length) return null;
  const names = alike.slice(0, NAMED).map(({ name }) => isolated(name));
  return (
    <div class="card organise-panel roster-namesakes stack">
      <p>
        <strong>
          {plural(
            { count: alike.length },
            {
              one: '# name was in an earlier roster too:',
              other: '# names were in an earlier roster too:',
            },
          )}
        </strong>{' '}
        <span translate={false}>
          {formatList(names, 'unit')}
          {alike.length > NAMED && '…'}
        </span>
      </p>
      <Segmented
        label={t`Who are they?`}
        choices={[
          { value: false, label: t`The same people` },
          { value: true, label: t`Other people` },
        ]}
        value={namesakes}
        onChange={onNamesakes}
      />
      <p class="soft small">
        {namesakes
          ? t`Each gets an account and a card of their own.`
          : t`They keep the accounts that they have. If only some are other people, give those a username in the file.`}
      </p>
    </div>
  );
}

function Notes({ notes }: { notes: Card['notes'] }) {
  if (!notes) return null;
  return (
    <ul class="card organise-panel roster-notes">
      {notes.map(({ row, note }) => (
        <li key={row}>{t`Row ${row}: ${{ problem: inWords(note) }}`}</li>
      ))}
    </ul>
  );
}

function Preview(props: PreviewProps) {
  const people = props.draft.namesakes ? props.draft.apart : props.draft.people;
  const [shown, setShown] = useState(PREVIEWED);
  const count = people.filter((one) => one.new).length;
  const known = people.length - count;
  return (
    <>
      <Notes notes={people[0]?.notes} />
      <Namesakes {...props} />
      <div class="organise-note row">
        <p role="status">
          {sentences(
            count > 0 &&
              plural(count, {
                one: '# person will become a member.',
                other: '# people will become members.',
              }),
            count > 0 &&
              known > 0 &&
              plural(
                { count: known },
                {
                  one: '# is a member already, and gets no card.',
                  other: '# are members already, and get no card.',
                },
              ),
            !count &&
              plural(
                { count: known },
                {
                  one: '# is a member already, and gets a card only if theirs is unused.',
                  other: '# are members already, and get a card only if theirs is unused.',
                },
              ),
          )}
        </p>
        <div class="row roster-answers" {...useInputGuard(people)}>
          <Button onClick={props.onCancel}>{t`Cancel`}</Button>
          <Button kind="primary" onClick={props.onConfirm}>
            {t`Import and make cards`}
          </Button>
        </div>
      </div>
      <div class="card roster-table">
        <table>
          <thead>
            <tr>
              <th>{t`Name`}</th>
              <th>{t`Username`}</th>
            </tr>
          </thead>
          <tbody>
            {people.slice(0, shown).map((one) => (
              <tr key={one.username}>
                <td>
                  <bdi translate={false}>{one.name}</bdi>
                </td>
                <td>
                  <bdi translate={false}>{one.username}</bdi>{' '}
                  {!one.new && <span class="tag">{t`Already a member`}</span>}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {people.length > shown && (
        <Button onClick={() => setShown(shown + 10 * PREVIEWED)}>
          {t`Show more (${{ count: people.length - shown }} left)`}
        </Button>
      )}
    </>
  );
}

export function Roster() {
  const [draft, setDraft] = useKept<Draft | null>('draft', null);
  const [error, setError] = useState<unknown>(null);
  const [busy, setBusy] = useState(false);
  const work = (task: () => Promise<void>) => {
    setError(null);
    setBusy(true);
    task()
      .catch(setError)
      .finally(() => setBusy(false));
  };
  const preview = ([file]: File[]) => {
    if (rosterCards.value) return toast(t`Finish with these cards before you import another file.`);
    if (!file || busy) return;
    work(async () => {
      setDraft(null);
      // One byte more is enough for the server to say that it is too large.
      const data = new Blob([await file.slice(0, MAX_BYTES + 1).arrayBuffer()]);
      const people = await post<Card[]>('api/roster?preview=true', data);
      const apart = people.some((one) => one.by_name)
        ? await post<Card[]>('api/roster?preview=true&namesakes=true', data)
        : people;
      setDraft({ data, people, apart, namesakes: false });
    });
  };
  const store = ({ data, namesakes }: Draft) =>
    work(async () => {
      // An import that fails may be half done, and the same one again would double its namesakes.
      setDraft(null);
      const cards = await post<Card[]>(`api/roster?namesakes=${namesakes}`, data);
      if (cards.some(({ code }) => code)) rosterCards.value = cards;
      else toast(t`Everyone in the file is a member, and nobody needs a card.`);
    });
  const dragging = useFileDrop(preview);

  if (rosterCards.value) return <CardSheets people={rosterCards.value} />;
  if (busy) return <Loading />;
  return (
    <div class={classes('stack', dragging && 'dragging')} data-drop={t`Drop to open`}>
      {!!error && <Problem error={error} />}
      {draft ? (
        <Preview
          draft={draft}
          onNamesakes={(namesakes) => setDraft({ ...draft, namesakes })}
          onConfirm={() => store(draft)}
          onCancel={() => setDraft(null)}
        />
      ) : (
        <>
          <div class="drop-zone felt">
            <FilePicker kind="primary" onFiles={preview}>
              {t`Choose a CSV file`}
            </FilePicker>
            <p>{t`or drop it anywhere on this page`}</p>
          </div>
          <p class="soft">
            {t`Save your class or club from a spreadsheet as CSV in UTF-8, with a row for each person and at most 5,000 rows. A column of names is enough, and one headed “Username” is optional. You see a preview first, and then a card to print for each person.`}
          </p>
        </>
      )}
    </div>
  );
}

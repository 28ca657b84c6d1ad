import { t } from '@lingui/core/macro';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { navigate, rememberVisit, returnTo, useTitle } from '../../app/router';
import { keep, useKept } from '../../app/visits';
import { Problem } from '../../i18n/problem';
import { Button, classes } from '../../ui/button';
import { FilePicker, useFileDrop } from '../../ui/files';
import { explain, toastError } from '../../ui/notices';
import type { Record } from '../../wire/protocol';
import { Chooser, type Reading } from './chooser';
import { pasted, readFiles, usePastedFiles } from './reading';
import { Viewer } from './viewer';
import '../../ui/drop-zone.css';
import './replay.css';

const KEPT = 'parlour.replay';
/** In characters. Browsers limit what an entry of the history holds. */
const LONGEST_LIST = 6_000_000;

interface Entry {
  [KEPT]?: Record;
  chosen?: boolean;
  /** A file's Reading as JSON, which the browser copies faster. Null if it was too long. */
  list?: string | null;
}

/** Each game and each file gets an entry in the history, which outlives a reload. */
function showGame(record: Record, chosen: boolean): void {
  navigate('replay', { [KEPT]: record, chosen });
}

function showReading(reading: Reading): void {
  const [only] = reading.records;
  if (only && reading.records.length === 1 && !reading.skipped.length) showGame(only, false);
  else {
    navigate('replay', { list: null });
    keep('reading', reading);
    const list = JSON.stringify(reading);
    try {
      if (list.length <= LONGEST_LIST) history.replaceState({ ...history.state, list }, '');
    } catch {
      // Safari also limits all entries together.
    }
  }
}

function ProblemLine({ text }: { text: string }) {
  const line = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => line.current?.scrollIntoView({ block: 'center' }), [text]);
  return (
    <p ref={line} class="problem replay-problem" role="alert">
      {text}
    </p>
  );
}

function Opener({ busy, onFiles }: { busy: boolean; onFiles(files: Blob[]): void }) {
  const [text, setText] = useKept('pasted', '');
  const submit = (event: Event) => {
    event.preventDefault();
    onFiles([pasted(text)]);
  };
  return (
    <>
      <div class="drop-zone felt">
        <FilePicker multiple kind="primary" onFiles={onFiles}>
          {t`Choose files`}
        </FilePicker>
        <p>{t`or drop them anywhere on this page`}</p>
        <p class="soft small">
          {t`A Parlour record, a position, or a Reversi transcript, PGN, SGF, GGF or WTHOR file, of up to 8 MiB. For WTHOR’s names, choose its .jou and .trn files along with it.`}
        </p>
        <p role="status">
          {busy && (
            <>
              <span class="spinner" /> {t`Reading…`}
            </>
          )}
        </p>
      </div>
      <form class="field" onSubmit={submit}>
        <label class="field">
          <span class="field-label">{t`Or paste a game`}</span>
          <textarea
            class="input"
            dir="ltr"
            rows={3}
            required
            spellcheck={false}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <div class="row">
          <Button type="submit">{t`Open`}</Button>
        </div>
      </form>
    </>
  );
}

export default function Replay() {
  const [{ [KEPT]: record, chosen, list }] = useState<Entry>(history.state);
  const [inMemory] = useKept<Reading | null>('reading', null);
  const [reading] = useState<Reading | null>(() => inMemory ?? JSON.parse(list ?? 'null'));
  const isLost = list === null && !reading;
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<unknown>(
    isLost && new Problem(() => t`That list was too long to keep. Choose its file again.`),
  );
  useTitle(record ? t`Replay` : t`Open a saved game`);

  async function open(files: Blob[]) {
    if (busy) return;
    const isHere = rememberVisit();
    setBusy(true);
    setProblem(null);
    try {
      const read = await readFiles(files);
      if (isHere()) showReading(read);
    } catch (error) {
      // What was open stays open.
      (record ? toastError : setProblem)(error);
    }
    setBusy(false);
  }
  const dragging = useFileDrop(open);
  usePastedFiles(open);

  return (
    <div class={classes(dragging && 'dragging')} data-drop={t`Drop to open`}>
      {record ? (
        <Viewer
          record={record}
          closeLabel={chosen ? t`Other games` : t`Open another`}
          onClose={() => (chosen ? returnTo('replay') : navigate('replay', {}))}
        />
      ) : (
        <div class="page narrow stack">
          <h1>{t`Open a saved game`}</h1>
          {!!problem && <ProblemLine text={explain(problem)} />}
          {reading && <Chooser reading={reading} onChoose={(game) => showGame(game, true)} />}
          <Opener busy={busy} onFiles={open} />
        </div>
      )}
    </div>
  );
}

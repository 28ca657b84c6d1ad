import { useState } from 'preact/hooks';
import { setFragment, useTitle } from '../../app/router';
import { post } from '../../net/http';
import { Button, classes } from '../../ui/button';
import { isTyping, useWindowEvent } from '../../ui/events';
import { FilePicker, useFileDrop } from '../../ui/files';
import { explain, toast } from '../../ui/notices';
import type { Record } from '../../wire/protocol';
import { Chooser, type Reading } from './chooser';
import { Viewer } from './viewer';
import './replay.css';

const MAX_UPLOAD = 8 * 1024 * 1024;
const KEPT = 'parlour.replay';

function readFiles(files: Blob[]): Promise<Reading> {
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_UPLOAD) {
    return Promise.reject(new Error('That is too large to open: the limit is 8 MiB.'));
  }
  const form = new FormData();
  for (const file of files) form.append('file', file);
  return post('api/records', (files.length === 1 && files[0]) || form);
}

/** The game on show outlives a reload of its tab. */
function useKeptRecord(): [Record | null, (record: Record | null) => void] {
  const [record, setRecord] = useState<Record | null>(() => history.state?.[KEPT] ?? null);
  const keep = (record: Record | null) => {
    history.replaceState({ [KEPT]: record }, '');
    setFragment('');
    setRecord(record);
  };
  return [record, keep];
}

function Opener({
  busy,
  problem,
  onFiles,
}: {
  busy: boolean;
  problem: string;
  onFiles(files: Blob[]): void;
}) {
  const [text, setText] = useState('');
  const submit = (event: Event) => {
    event.preventDefault();
    onFiles([new Blob([text])]);
  };
  return (
    <>
      <div class="drop-zone felt">
        <FilePicker multiple kind="primary" onFiles={onFiles}>
          Choose files
        </FilePicker>
        <p>or drop them anywhere on this page</p>
        <p class="soft small">
          A Parlour record, or a Reversi transcript, PGN, GGF or WTHOR file, of up to 8 MiB. For
          WTHOR’s names, choose its .jou and .trn files along with it.
        </p>
        <p role="status">
          {busy && (
            <>
              <span class="spinner" /> Reading…
            </>
          )}
        </p>
        <p class="problem" role="alert">
          {problem}
        </p>
      </div>
      <form class="field" onSubmit={submit}>
        <label class="field">
          <span class="field-label">Or paste a game</span>
          <textarea
            class="input"
            rows={3}
            required
            spellcheck={false}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <div class="row">
          <Button type="submit">Open</Button>
        </div>
      </form>
    </>
  );
}

export default function Replay() {
  const [record, setRecord] = useKeptRecord();
  const [reading, setReading] = useState<Reading | null>(null);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState('');
  useTitle(record ? 'Replay' : 'Open a saved game');

  async function open(files: Blob[]) {
    if (busy) return;
    setBusy(true);
    setProblem('');
    try {
      const read = await readFiles(files);
      const only = read.records.length === 1 && !read.skipped.length ? read.records[0] : undefined;
      setReading(only ? null : read);
      setRecord(only ?? null);
    } catch (error) {
      // What was open stays open.
      (record ? toast : setProblem)(explain(error));
    }
    setBusy(false);
  }
  const dragging = useFileDrop(open);
  useWindowEvent('paste', (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    const text = isTyping(event) ? '' : event.clipboardData?.getData('text');
    if (files.length) void open(files);
    else if (text) void open([new Blob([text])]);
  });

  return (
    <div class={classes(dragging && 'dragging')}>
      {record && (
        <Viewer
          record={record}
          closeLabel={reading ? 'Other games' : 'Open another'}
          onClose={() => setRecord(null)}
        />
      )}
      {/* Only hidden, so that the chooser keeps its search. */}
      <div hidden={!!record}>
        <div class="page narrow stack">
          <h1>Open a saved game</h1>
          {reading && <Chooser reading={reading} onChoose={setRecord} />}
          <Opener busy={busy} problem={problem} onFiles={open} />
        </div>
      </div>
    </div>
  );
}

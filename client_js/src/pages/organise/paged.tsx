// Lists that the server gives a page at a time.
import { t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useKept } from '../../app/visits';
import { connection } from '../../net/session';
import { Button } from '../../ui/button';
import { Loading } from '../../ui/lazy';
import { explain } from '../../ui/notices';

interface Page<Row> {
  rows: Row[];
  next?: string | null;
}

interface Paged<Row> extends Partial<Page<Row>> {
  error?: unknown;
  busy: boolean;
  more(): void;
  /** Reads all that is shown again. The old rows stay meanwhile. */
  refresh(): void;
}

/** Starts afresh when `query` changes. */
export function usePaged<Row>(
  query: string,
  read: (cursor: string | null) => Promise<Page<Row>>,
): Paged<Row> {
  const [asked, setAsked] = useKept('paged', { query, atLeast: 1 });
  const atLeast = asked.query === query ? asked.atLeast : 1;
  const [round, setRound] = useState(0);
  const [found, setFound] = useState<{ query: string; page?: Page<Row>; error?: unknown }>();
  const [busy, setBusy] = useState(true);
  const isUp = connection.link.value === 'up';

  useEffect(() => {
    if (!isUp) return;
    let wanted = true;
    const readAll = async () => {
      // Always from the top, so that no row shows twice once others have moved.
      const page = await read(null);
      while (wanted && page.next && page.rows.length < atLeast) {
        const { rows, next } = await read(page.next);
        page.rows.push(...rows);
        page.next = next;
      }
      return page;
    };
    const settle = (outcome: { page?: Page<Row>; error?: unknown }) => {
      if (!wanted) return;
      setFound((old) => ({ query, page: old?.query === query ? old.page : undefined, ...outcome }));
      setBusy(false);
    };
    setBusy(true);
    readAll().then(
      (page) => settle({ page }),
      (error) => settle({ error }),
    );
    return () => {
      wanted = false;
    };
  }, [query, atLeast, round, isUp]);

  const { page, error } = found?.query === query ? found : {};
  return {
    ...page,
    error,
    busy,
    // Each step doubles the list, so that reading from the top stays cheap.
    more: () => setAsked({ query, atLeast: 2 * (page?.rows.length ?? 1) }),
    refresh: () => setRound((last) => last + 1),
  };
}

interface Props<Row> {
  list: Paged<Row>;
  /** What is said when there are no rows. */
  empty: string;
  children(rows: Row[]): ComponentChildren;
}

export function PagedList<Row>({ list, empty, children }: Props<Row>) {
  const { rows, next, error, busy } = list;
  if (!rows && !error) return <Loading />;
  return (
    <>
      {rows && (rows.length ? children(rows) : <p class="listings-empty soft">{empty}</p>)}
      {error ? (
        <div class="loading stack">
          <p class="problem" role="alert">
            {explain(error)}
          </p>
          <Button icon="restart" disabled={busy} onClick={list.refresh}>
            {t`Try again`}
          </Button>
        </div>
      ) : (
        next && (
          <Button disabled={busy} onClick={list.more}>
            {t`Show more`}
          </Button>
        )
      )}
    </>
  );
}

import { t } from '@lingui/core/macro';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { openReports } from '../../app/site';
import { useKept } from '../../app/visits';
import { dateAndTime, formatDate } from '../../i18n/formats';
import { connection } from '../../net/session';
import { Button, classes } from '../../ui/button';
import { Segmented } from '../../ui/fields';
import { useInputGuard } from '../../ui/input-guard';
import type { ReportRow } from '../../wire/protocol';
import { PagedList, usePaged } from './paged';
import { fullName, PersonName, Quote, RestrictionTags } from './person';
import { attempt, hideLine, Restraints } from './restraints';
import './reports.css';

async function readReports(closed: boolean, cursor: string | null) {
  const { reports, open, next } = await connection.request({ type: 'reports', closed, cursor });
  openReports.value = open ?? 0;
  return { rows: reports ?? [], next };
}

interface ReportProps {
  report: ReportRow;
  onChange(): void;
}

function Evidence({
  report: { room, number, about, lines, hidden, deleted },
  onChange,
}: ReportProps) {
  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const line = [...(box.current?.querySelectorAll<HTMLElement>('.accused') ?? [])].at(-1);
    if (line) box.current?.scrollTo(0, line.offsetTop - box.current.clientHeight / 2);
  }, []);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it is scrolled by keyboard
    <figure ref={box} class="evidence" aria-label={t`The chat when it was reported`} tabIndex={0}>
      {lines.map((line) => {
        const isAccused = number === null ? line.player === about.player : line.number === number;
        const isHidden = hidden.includes(line.number);
        return (
          <div key={line.number} class={classes('evidence-line', isAccused && 'accused')}>
            {!!line.time && (
              <time class="soft">{formatDate(line.time, { timeStyle: 'short' })}</time>
            )}
            <p>
              {line.number === number && <span class="sr-only">{t`The reported line:`} </span>}
              <PersonName person={line} bot={line.bot_account} />{' '}
              <bdi class={classes(isHidden && 'struck')} translate={false}>
                {line.text}
              </bdi>
            </p>
            {isHidden ? (
              <span class="tag">{t({ message: 'Hidden', context: 'chat line' })}</span>
            ) : deleted.includes(line.number) ? (
              <span class="tag">{t`Account deleted`}</span>
            ) : (
              <Button
                kind="quiet"
                icon="hidden"
                label={t`Hide this line`}
                onClick={() => room && hideLine(room, line.number).then(onChange)}
              />
            )}
          </div>
        );
      })}
    </figure>
  );
}

function Report({ report, onChange }: ReportProps) {
  const { about, room, number, closed } = report;
  const name = fullName(about);
  const close = () =>
    attempt({ type: 'close_report', report: report.report }, t`The report is closed.`).then(
      onChange,
    );
  return (
    <article class="card report">
      <header class="row">
        <h3>{number === null ? t`About ${name}` : t`A line by ${name}`}</h3>
        {room && <a class="small" href={`r/${room}`}>{t`Go to the room`}</a>}
        <RestrictionTags {...report} />
      </header>
      {report.lines.length > 0 && <Evidence report={report} onChange={onChange} />}
      <ul class="complaints">
        {report.complaints.map(({ by, reason, time }) => (
          <li key={by.player}>
            <p class="soft small">
              {t`Reported by ${{ name: fullName(by) }}`} · {dateAndTime(time)}
            </p>
            {reason && <Quote text={reason} />}
          </li>
        ))}
      </ul>
      <footer class="row">
        {room && number !== null && ![...report.hidden, ...report.deleted].includes(number) && (
          <Button small icon="hidden" onClick={() => hideLine(room, number).then(onChange)}>
            {t`Hide the line`}
          </Button>
        )}
        <Restraints small person={about} restrictions={report} onDone={onChange} />
        {closed ? (
          <p class="report-end soft small">{t`Closed on ${{ time: dateAndTime(closed) }}`}</p>
        ) : (
          <Button class="report-end" kind="primary" small icon="check" onClick={close}>
            {t`Close the report`}
          </Button>
        )}
      </footer>
    </article>
  );
}

export function Reports() {
  const [closed, setClosed] = useKept('closed', false);
  const list = usePaged(String(closed), (cursor) => readReports(closed, cursor));
  useEffect(() => connection.listen(({ type }) => type === 'open_reports' && list.refresh()), []);
  // Reports come and go under the finger, and so do their buttons.
  const guard = useInputGuard(
    JSON.stringify(
      list.rows?.map((row) => [
        row.report,
        row.hidden,
        row.deleted,
        row.banned,
        row.silenced_until,
      ]),
    ),
  );
  return (
    <>
      <div class="organise-filter">
        <Segmented
          label={t`Show`}
          choices={[
            { value: false, label: t({ message: 'Open', context: 'reports' }) },
            { value: true, label: t({ message: 'Closed', context: 'reports' }) },
          ]}
          value={closed}
          onChange={setClosed}
        />
      </div>
      <PagedList
        list={list}
        empty={closed ? t`No report was closed in the last 90 days.` : t`No report is waiting.`}
      >
        {(rows) => (
          <div class="stack" {...guard}>
            {rows.map((report) => (
              <Report key={report.report} report={report} onChange={list.refresh} />
            ))}
          </div>
        )}
      </PagedList>
    </>
  );
}

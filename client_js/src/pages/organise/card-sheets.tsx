import { plural, t } from '@lingui/core/macro';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { absolute } from '../../app/root';
import { siteName } from '../../app/site';
import { formatNumber } from '../../i18n/formats';
import { Button } from '../../ui/button';
import { confirm } from '../../ui/dialog';
import { useInputGuard } from '../../ui/input-guard';
import { Loading, useLoaded } from '../../ui/lazy';
import Qr from '../../ui/qr';
import { findReach, openedAtLoopback } from '../../ui/reach';
import { ReachNote } from '../../ui/share';
import type { Card } from '../../wire/protocol';
import { rosterCards, signInLink } from './given-cards';
import './card-sheets.css';

const PER_SHEET = 10;
/** A browser can't lay out many more for its print preview without hanging. */
const PER_PRINT = 500;

interface SheetProps {
  cards: Card[];
  /** Where other devices reach the site. */
  origin: string;
}

function Sheet({ cards, origin }: SheetProps) {
  const reachable = (link: string) => link.replace(location.origin, origin);
  const address = reachable(absolute('sign-in'));
  return (
    <ul class="card-sheet">
      {cards.map((card) => (
        <li key={card.username} class="member-card">
          <div class="member-card-who">
            <bdi class="member-card-site" translate={false}>
              {siteName()}
            </bdi>
            <strong translate={false}>
              <bdi>{card.name}</bdi>
            </strong>
            <p>
              <span>{t`Username`}</span> <bdi translate={false}>{card.username}</bdi>
            </p>
            <code>{card.code}</code>
          </div>
          <Qr text={reachable(signInLink(card))} label={t`A QR code that signs in`} />
          <p class="member-card-how">
            {t`Scan this, or type the code at the address below. It works once, within 14 days.`}
            <b class="unmirrored" translate={false}>
              {address}
            </b>
          </p>
        </li>
      ))}
    </ul>
  );
}

/** Draws a sheet at a time, since QR codes are slow to make. */
function Printable({ cards, origin, label }: SheetProps & { label: string }) {
  // The same elements each time, which Preact then skips.
  const sheets = useMemo(
    () =>
      Array.from({ length: Math.ceil(cards.length / PER_SHEET) }, (_, at) => (
        <Sheet key={at} origin={origin} cards={cards.slice(at * PER_SHEET, (at + 1) * PER_SHEET)} />
      )),
    [],
  );
  const [drawn, setDrawn] = useState(1);
  const isReady = drawn >= sheets.length;
  useEffect(() => {
    if (isReady) return;
    const timer = setTimeout(() => setDrawn(drawn + 1));
    return () => clearTimeout(timer);
  }, [drawn]);
  return (
    <>
      <Button kind="primary" icon="print" disabled={!isReady} onClick={() => print()}>
        {label}
        {!isReady && <span class="spinner" />}
      </Button>
      <div class="card-sheets">{sheets.slice(0, drawn)}</div>
    </>
  );
}

export function CardSheets({ people }: { people: Card[] }) {
  const cards = people.filter(({ code }) => code);
  const count = cards.length;
  const [start, setStart] = useState(0);
  const guard = useInputGuard(people);
  const { value: reach } = useLoaded(async () =>
    openedAtLoopback ? findReach() : { origin: location.origin, loopback_only: false },
  );
  const finish = async () => {
    const text = t`Printed cards keep working, but these can’t be shown again. Importing the file again makes new ones for those who haven’t used theirs.`;
    if (await confirm({ title: t`Put the cards away?`, text, action: t`Put them away` }))
      rosterCards.value = null;
  };
  const part = cards.slice(start, start + PER_PRINT);
  const [first, last] = [formatNumber(start + 1), formatNumber(start + part.length)];
  return (
    <>
      <div class="organise-note row" {...guard}>
        <p role="status">
          {plural(count, {
            one: '# card is ready to print.',
            other: '# cards are ready to print.',
          })}
        </p>
        <Button small icon="check" onClick={finish}>
          {t`Done`}
        </Button>
      </div>
      {reach && !reach.origin && <ReachNote {...reach} />}
      {count > PER_PRINT && (
        <div class="row card-parts">
          <Button
            icon="previous"
            label={t`Earlier cards`}
            disabled={!start}
            onClick={() => setStart(start - PER_PRINT)}
          />
          <p>{t`Cards ${first} to ${last}`}</p>
          <Button
            icon="next"
            label={t`Later cards`}
            disabled={start + PER_PRINT >= count}
            onClick={() => setStart(start + PER_PRINT)}
          />
        </div>
      )}
      {reach ? (
        <Printable
          key={start}
          cards={part}
          origin={reach.origin ?? location.origin}
          label={count > PER_PRINT ? t`Print cards ${first} to ${last}` : t`Print the cards`}
        />
      ) : (
        <Loading />
      )}
    </>
  );
}

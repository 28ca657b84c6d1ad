import { plural, t } from '@lingui/core/macro';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useKept } from '../../app/visits';
import { formatDate } from '../../i18n/formats';
import { connection, MAX_NAME } from '../../net/session';
import { Button } from '../../ui/button';
import { Segmented, TextField } from '../../ui/fields';
import { Icon } from '../../ui/icon';
import { useInputGuard } from '../../ui/input-guard';
import { Username } from '../../ui/member-mark';
import { isolated } from '../../ui/names';
import { ShareLink } from '../../ui/share';
import type { Card, MemberRow } from '../../wire/protocol';
import { signInLink, singleCard } from './given-cards';
import { AddMember, MemberDialog, personOf } from './member-dialogs';
import { PagedList, usePaged } from './paged';
import { isSilenced, PersonName, RestrictionTags } from './person';

const TYPING_PAUSE = 250;

/** Not a dialog, which a tap beside it would close. */
function GivenLink({ card }: { card: Card }) {
  const heading = useRef<HTMLHeadingElement>(null);
  // After the dialog that led here has handed the focus back.
  useLayoutEffect(() => {
    const timer = setTimeout(() => {
      heading.current?.focus();
      scrollTo(0, 0);
    });
    return () => clearTimeout(timer);
  }, [card]);
  const forget = () => {
    singleCard.value = null;
  };
  return (
    <div class="card organise-panel given-link stack">
      <h3 ref={heading} tabIndex={-1}>
        {t`A sign-in link for ${{ name: isolated(card.name) }}`}
      </h3>
      <p class="soft">{t`It works once, within 14 days. Give it to nobody else.`}</p>
      <ShareLink label={t`Sign-in link`} link={signInLink(card)} />
      <div class="row" {...useInputGuard(card)}>
        <p>
          <span class="soft small">{t`Or they can type this code:`}</span>{' '}
          <code class="sign-in-code">{card.code}</code>
        </p>
        <Button icon="check" onClick={forget}>
          {t`Done`}
        </Button>
      </div>
    </div>
  );
}

function Row({ row, onOpen }: { row: MemberRow; onOpen(): void }) {
  const { username, role, seen } = row;
  return (
    <button type="button" class="listing member-row" aria-haspopup="dialog" onClick={onOpen}>
      <span class="member-facts">
        <span class="row">
          <PersonName person={personOf(row)} bot={role === 'bot'} />
          {role === 'organiser' && <span class="tag good">{t`Organiser`}</span>}
          {!role && <span class="tag">{t`Guest`}</span>}
          <RestrictionTags {...row} />
        </span>
        {username && (
          <span class="soft small">
            <Username member={username} /> ·{' '}
            {seen ? t`Last seen on ${{ date: formatDate(seen) }}` : t`Not signed in`}
          </span>
        )}
      </span>
      <Icon name="more" />
    </button>
  );
}

export function Members() {
  const [typed, setTyped] = useKept('search', '');
  const [search, setSearch] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setSearch(typed), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [typed]);
  const [restricted, setRestricted] = useKept('restricted', false);
  const [count, setCount] = useState<number | null>(null);
  const [opened, setOpened] = useState<MemberRow | 'new' | null>(null);
  const list = usePaged(`${restricted} ${search}`, async (cursor) => {
    const answer = await connection.request({ type: 'members', search, restricted, cursor });
    setCount(answer.count ?? null);
    // A silence that has run out is still listed.
    const rows = answer.members?.filter((row) => !restricted || row.banned || isSilenced(row));
    return { rows: rows ?? [], next: answer.next };
  });
  const close = () => setOpened(null);
  const changed = () => {
    close();
    list.refresh();
  };
  return (
    <>
      {singleCard.value && <GivenLink card={singleCard.value} />}
      <div class="row organise-heading">
        <p>{count !== null && plural(count, { one: '# member', other: '# members' })}</p>
        <Button kind="primary" icon="plus" onClick={() => setOpened('new')}>
          {t`Add a member`}
        </Button>
      </div>
      <div class="organise-filter">
        <TextField
          label={t`Search`}
          placeholder={t`A name or a username`}
          maxLength={MAX_NAME}
          value={typed}
          onChange={setTyped}
        />
        <Segmented
          label={t`Show`}
          choices={[
            { value: false, label: t`All members` },
            { value: true, label: t`Banned or silenced` },
          ]}
          value={restricted}
          onChange={setRestricted}
        />
      </div>
      <PagedList
        list={list}
        empty={restricted && !search ? t`Nobody is banned or silenced.` : t`Nobody matches that.`}
      >
        {(rows) => (
          <ul class="card organise-list">
            {rows.map((row) => (
              <li key={row.player}>
                <Row row={row} onOpen={() => setOpened(row)} />
              </li>
            ))}
          </ul>
        )}
      </PagedList>
      {opened === 'new' ? (
        <AddMember onAdded={list.refresh} onClose={close} />
      ) : (
        opened && <MemberDialog row={opened} onChange={changed} onClose={close} />
      )}
    </>
  );
}

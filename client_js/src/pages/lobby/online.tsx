import { t } from '@lingui/core/macro';
import { useEffect, useState } from 'preact/hooks';
import { useKept } from '../../app/visits';
import { connection } from '../../net/session';
import { Button } from '../../ui/button';
import { useInputGuard } from '../../ui/input-guard';
import { Person } from '../../ui/person';
import type { OnlineMember } from '../../wire/protocol';
import { ChallengeButton } from '../member/challenge-button';

const REFRESH_EVERY = 10_000;
const SHOWN_AT_FIRST = 8;

function useOnline(): OnlineMember[] {
  const [members, setMembers] = useState<OnlineMember[]>([]);
  useEffect(() => {
    // After a failure the last list stays, until the next try.
    const ask = () =>
      connection.request({ type: 'online' }).then(
        ({ online }) => setMembers(online ?? []),
        () => {},
      );
    // An open dialog may belong to a row, and would go with it.
    const isIdle = () => document.hidden || document.querySelector('dialog');
    const timer = setInterval(() => isIdle() || ask(), REFRESH_EVERY);
    const stop = connection.onEverySocket(ask);
    return () => {
      clearInterval(timer);
      stop();
    };
  }, []);
  return members;
}

/** A site without members never shows it. */
export function OnlineMembers() {
  const others = useOnline().filter(({ player }) => player !== connection.player.value);
  const [showsAll, setShowsAll] = useKept('all online', false);
  const shown = showsAll ? others : others.slice(0, SHOWN_AT_FIRST);
  const guard = useInputGuard(shown.map(({ player }) => player).join());
  if (!others.length) return null;
  return (
    <section class="listings" aria-label={t`Members online`} {...guard}>
      <h2>{t`Members online`}</h2>
      <ul class="card">
        {shown.map((who) => (
          <li key={who.player} class="online-member">
            <Person name={who.name} member={who.username} bot={who.role === 'bot'} />
            <ChallengeButton who={who} small />
          </li>
        ))}
      </ul>
      {shown.length < others.length && (
        <Button onClick={() => setShowsAll(true)}>{t`Show more`}</Button>
      )}
    </section>
  );
}

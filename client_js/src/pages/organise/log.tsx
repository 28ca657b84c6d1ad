import { plural, t } from '@lingui/core/macro';
import { dateAndTime, formatDuration } from '../../i18n/formats';
import { connection } from '../../net/session';
import { isolated } from '../../ui/names';
import type { ActRow } from '../../wire/protocol';
import { PagedList, usePaged } from './paged';
import { fullName, Quote } from './person';

function length(minutes: number): string {
  if (minutes % 1440 === 0) return formatDuration({ day: minutes / 1440 });
  return formatDuration(minutes % 60 ? { minute: minutes } : { hour: minutes / 60 });
}

function sentence({ by, deed, about, detail }: ActRow): string {
  const organiser = by ? fullName(by) : t`Someone at the command line`;
  const name = about ? fullName(about) : '';
  switch (deed) {
    case 'hide_line':
      return about ? t`${organiser} hid a line by ${name}.` : t`${organiser} hid a line.`;
    case 'silence':
      return t`${organiser} silenced ${name} for ${{ duration: length(Number(detail)) }}.`;
    case 'lift_silence':
      return t`${organiser} let ${name} write again.`;
    case 'ban':
      return t`${organiser} banned ${name}.`;
    case 'lift_ban':
      return t`${organiser} lifted the ban on ${name}.`;
    case 'close_report':
      return t`${organiser} closed a report about ${name}.`;
    case 'add_member':
      if (detail === 'bot') return t`${organiser} added ${name} as a bot.`;
      return detail === 'organiser'
        ? t`${organiser} added ${name} as an organiser.`
        : t`${organiser} added ${name} as a member.`;
    case 'import_roster':
      return t`${organiser} imported a roster with ${plural({ count: Number(detail) }, { one: '# new member', other: '# new members' })}.`;
    case 'new_link':
      return t`${organiser} made a new sign-in link for ${name}.`;
    case 'set_role':
      return detail === 'organiser'
        ? t`${organiser} made ${name} an organiser.`
        : t`${organiser} made ${name} an ordinary member.`;
    case 'rename_member':
      return t`${organiser} renamed ${name} to “${{ newName: isolated(detail) }}”.`;
    case 'remove_member':
      return t`${organiser} removed ${name}.`;
    case 'set_site_name':
      return detail
        ? t`${organiser} named the site “${{ name: isolated(detail) }}”.`
        : t`${organiser} took the site’s name away.`;
    case 'set_registration':
      return detail === 'true'
        ? t`${organiser} opened registration.`
        : t`${organiser} closed registration.`;
    case 'set_chat':
      if (detail === 'nobody') return t`${organiser} turned chat off.`;
      return detail === 'members'
        ? t`${organiser} let only members chat.`
        : t`${organiser} let everyone chat.`;
    case 'start_tournament':
      return t`${organiser} started a round of “${{ tournament: isolated(detail) }}”.`;
    case 'hold_round':
      return t`${organiser} held a round of “${{ tournament: isolated(detail) }}”.`;
    case 'release_round':
      return t`${organiser} lifted the hold on a round of “${{ tournament: isolated(detail) }}”.`;
    case 'set_result':
      return t`${organiser} overruled a result in “${{ tournament: isolated(detail) }}”.`;
    case 'remove_entrant':
      return about
        ? t`${organiser} removed ${name} from “${{ tournament: isolated(detail) }}”.`
        : t`${organiser} removed a player from “${{ tournament: isolated(detail) }}”.`;
    case 'readmit_entrant':
      return about
        ? t`${organiser} let ${name} return to “${{ tournament: isolated(detail) }}”.`
        : t`${organiser} let a player return to “${{ tournament: isolated(detail) }}”.`;
    case 'cancel_tournament':
      return t`${organiser} cancelled “${{ tournament: isolated(detail) }}”.`;
    case 'unlist_tournament':
      return t`${organiser} took “${{ tournament: isolated(detail) }}” off the list.`;
  }
}

export function Log() {
  const list = usePaged('', async (cursor) => {
    const { acts, next } = await connection.request({ type: 'moderation_log', cursor });
    return { rows: acts ?? [], next };
  });
  return (
    <>
      <p class="soft">{t`Every act of an organiser is kept here for two years.`}</p>
      <PagedList list={list} empty={t`Nothing has been done yet.`}>
        {(rows) => (
          <ul class="card organise-list">
            {rows.map((act, at) => (
              <li key={at} class="logged-act">
                <time class="soft small">{dateAndTime(act.time)}</time>
                <div>
                  <p>
                    {sentence(act)}{' '}
                    {act.room && <a class="small" href={`r/${act.room}`}>{t`Go to the room`}</a>}
                  </p>
                  {act.deed === 'hide_line' && act.detail && <Quote text={act.detail} />}
                </div>
              </li>
            ))}
          </ul>
        )}
      </PagedList>
    </>
  );
}

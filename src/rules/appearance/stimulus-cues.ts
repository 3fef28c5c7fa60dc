import { lookUpOrder, type Entity } from '../../ecs/index.ts';
import { add, distance, mix, vec, type Vec } from '../../space/math/vector.ts';
import * as arg from '../language/args.ts';
import { compileArgs } from '../language/keyed.ts';
import type { SourceContext } from '../language/source-context.ts';
import type { Arg } from '../language/vocabulary.ts';
import { saltOf } from '../random.ts';
import type { Delivery } from '../record.ts';
import type { Stage } from '../stage.ts';
import type { StimulusCue, StimulusCues } from './look.ts';

/** Limits for one tick. A large fire makes thousands of deliveries, and a few cues are enough to show them. */
const MAX_BURSTS = 120;
const MAX_SOUNDS = 3;
const MAX_BURSTS_PER_LEG = 40;

const SIGN_ARGS = {
  particles: arg.explained('The burst of particles to show.', arg.optional(arg.named('particles'))),
  sound: arg.explained('The sound to play.', arg.optional(arg.named('sounds'))),
  min: arg.explained('Deliveries below this intensity are not shown.', arg.withDefault(arg.constant(), 0)),
  spacing: arg.explained(
    'Metres between the bursts along the path of the stimulus.',
    arg.withDefault(arg.constant(0.05), 0.3),
  ),
  jagged: arg.explained('Metres by which the bursts stray from that path.', arg.withDefault(arg.constant(0, 2), 0)),
};

const cueSpec: Arg<StimulusCue> = {
  shape: 'sign',
  form: { is: 'keys', keys: SIGN_ARGS },
  compile: (written, site) => compileArgs(SIGN_ARGS, site.record(written), site),
};

const travels: Arg<Map<string, StimulusCue>> = {
  shape: 'propagator → sign',
  form: { is: 'table', of: cueSpec.form, names: 'propagators' },
  compile(written, site) {
    const { propagators } = site.scope.vocabulary;
    return new Map(
      Object.entries(site.record(written)).map(([via, each]) => [
        site.at(via).word(propagators, 'propagator', via).name,
        cueSpec.compile(each, site.at(via)),
      ]),
    );
  },
};

export const SHOWS_ARGS = {
  travels: arg.explained(
    'Propagator → the particles and sound along the path of the stimulus.',
    arg.withDefault(travels, {}),
  ),
  lands: arg.explained('The particles and sound at the receiver, if a receptron ran.', arg.optional(cueSpec)),
  resisted: arg.explained(
    'The particles and sound at a receiver that aborted the stimulus, or reduced it to less than half.',
    arg.optional(cueSpec),
  ),
};

export function compileStimulusCues(written: unknown, site: SourceContext): StimulusCues {
  return compileArgs(SHOWS_ARGS, site.record(written, 'how the stimulus shows, or {} if it does not'), site);
}

/** The first `shows` in the stimulus's look-up order. */
export function stimulusCuesOf(
  { world }: Pick<Stage, 'world'>,
  cues: ReadonlyMap<Entity, StimulusCues>,
  stimulus: Entity,
): StimulusCues | undefined {
  return cues.get(lookUpOrder(world, stimulus).find((holder) => cues.has(holder)) ?? stimulus);
}

function wasResisted({ reactions, intensity }: Delivery): boolean {
  const last = reactions.at(-1);
  return last !== undefined && (last.outcome === 'aborted' || last.intensity < intensity / 2);
}

function pointsAlong({ id, from, to, path }: Delivery, { spacing, jagged }: StimulusCue): Vec[] {
  const corners = path ?? (from && to ? [from, to] : []);
  const jitter = (index: number, axis: number): number =>
    ((saltOf(`${id} ${index >> 1} ${axis}`) % 1000) / 1000) * jagged;
  return corners.slice(1).flatMap((end, leg) => {
    const count = Math.min(MAX_BURSTS_PER_LEG, Math.floor(distance(corners[leg], end) / spacing));
    return Array.from({ length: count }, (_, index) =>
      add(
        mix(corners[leg], end, (index + 0.5) / count),
        vec(jitter(index, 0), Math.abs(jitter(index, 1)), jitter(index, 2)),
      ),
    );
  });
}

/** Turns this tick's deliveries into particle and sound cues. It writes only to the tick record. */
export function cueDeliveries(stage: Stage): void {
  const { record, rules } = stage;
  const heard = new Set<string>();
  let bursts = 0;
  const show = (
    shown: StimulusCue | undefined,
    { receiver: entity, intensity }: Delivery,
    points: readonly Vec[],
  ): void => {
    if (!shown || intensity < shown.min || points.length === 0) return;
    const { particles, sound } = shown;
    if (particles)
      for (const at of points)
        if (bursts++ < MAX_BURSTS) record.cue({ kind: 'particles', asset: particles, entity, at });
    if (!sound || heard.has(sound) || heard.size === MAX_SOUNDS) return;
    heard.add(sound);
    record.cue({ kind: 'sound', asset: sound, entity, at: points[points.length - 1], volume: 1 });
  };
  for (const delivery of record.deliveries) {
    const cues =
      bursts < MAX_BURSTS && !delivery.blocked
        ? stimulusCuesOf(stage, rules.stimulusCues, delivery.stimulus)
        : undefined;
    const resisted = wasResisted(delivery);
    if (!cues || !(resisted || delivery.reactions.some(({ outcome }) => outcome === 'ran'))) continue;
    const travelling = cues.travels.get(delivery.via);
    if (travelling) show(travelling, delivery, pointsAlong(delivery, travelling));
    show(resisted ? cues.resisted : cues.lands, delivery, delivery.to ? [delivery.to] : []);
  }
}

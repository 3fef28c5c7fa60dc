// A suspended effect keeps its own JSON text in the World, so a save needs no table of compiled effects.
import { NOBODY, defineFlavor, defineProperty, field, type Entity, type Property } from '../../ecs/index.ts';
import { COST } from '../../space/work/work-meter.ts';
import { firstCause, happeningBehind } from '../cause.ts';
import { SourceContext, type JsonPath } from '../language/source-context.ts';
import type { Arg } from '../language/vocabulary.ts';
import type { Rulebook } from '../rulebook.ts';
import type { Context, ReadonlyStage } from '../stage.ts';

/** The most suspended copies of one effect. A loop that doubles them would otherwise fill the memory. */
const MAX_WAITING = 1000;
const ROLES = ['self', 'source', 'it', 'blame'] as const;

export const Suspended = defineProperty({
  name: 'Suspended',
  help: 'An effect that resumes in a later tick. It is kept on an entity that has no type.',
  inherited: false,
  fields: {
    script: field.text('', 'What is left to do, as JSON: the scope of its names, its place in its file, and its text.'),
    due: field.amount(0, 'ticks', 'When it resumes.'),
    step: field.amount(0, '', 'The step that it has reached, such as a line of a conversation.'),
    happening: field.amount(0, '', "The number of the chronicle's entry that led to it."),
  },
});

export const Concerns = defineFlavor({
  name: 'Concerns',
  help: 'From a suspended effect to each entity of its context.',
  repeats: true,
  internal: true,
  fields: { role: field.choice(ROLES, "The entity's role in that context.") },
});

/** Wraps an argument so that it is checked on load, and compiles to JSON text that `ScriptReader` can compile later. */
export function scripted<T>(inner: Arg<T>): Arg<string> {
  return {
    ...inner,
    compile(written, site) {
      inner.compile(written, site);
      return JSON.stringify([site.scope.tag, site.path, written]);
    },
  };
}

/**
 * Stores a script and its context on a new entity, to be resumed in `ticks`.
 * @param kind The property that marks the entity for the system that will resume it.
 */
export function suspend(context: Context, kind: Property, script: string, ticks: number): Entity {
  const { stage, cause } = context;
  const { world, record } = stage;
  stage.space.budget.charge(COST.reshape + COST.gridEntry * world.all(kind).length);
  if (world.all(kind).filter((each) => world.get(each, Suspended.script) === script).length >= MAX_WAITING) {
    record.warn(`An effect is already waiting ${MAX_WAITING} times, so this copy is dropped: ${script.slice(0, 120)}`);
    return NOBODY;
  }
  const entity = world.create();
  world.add(entity, kind);
  world.add(entity, Suspended, { script, due: stage.tick + ticks, happening: happeningBehind(cause) });
  for (const role of ROLES)
    world.links(Concerns).add(entity, role === 'blame' ? cause.chain.blame : context[role], { role });
  record.remember(`${entity}`, cause.delivery);
  return entity;
}

/** Rebuilds the context of a suspended effect. Entities that have been destroyed since become `NOBODY`. */
export function contextOfSuspended(stage: ReadonlyStage, entity: Entity): Context {
  const links = stage.world.links(Concerns);
  const [self, source, it, blame] = ROLES.map((role) =>
    links.destination(links.from(entity).find((link) => links.get(link, Concerns.role) === role) ?? 0),
  );
  const cause = firstCause(blame, stage.record.recall(`${entity}`), stage.world.get(entity, Suspended.happening));
  return { ...stage.contextFor(self), source, it, cause };
}

/** Compiles and caches the scripts of one kind of suspended effect. */
export class ScriptReader<T> {
  private readonly compiled = new WeakMap<Rulebook, Map<string, T | undefined>>();

  constructor(private readonly arg: Arg<T>) {}

  /** Returns undefined, with a warning, if the script does not compile: it may come from a damaged save. */
  of({ world, rules, record }: Pick<ReadonlyStage, 'world' | 'rules' | 'record'>, entity: Entity): T | undefined {
    const script = world.get(entity, Suspended.script);
    const known = this.compiled.get(rules) ?? new Map<string, T | undefined>();
    this.compiled.set(rules, known);
    if (known.has(script)) return known.get(script);
    known.set(script, undefined);
    try {
      const [tag, path, written] = JSON.parse(script) as [string, JsonPath, unknown];
      const scope = rules.scopes.get(tag);
      if (scope)
        known.set(
          script,
          this.arg.compile(written, new SourceContext(scope, (problem) => record.warn(problem.message), path)),
        );
    } catch (error) {
      record.warn(`An effect that was waiting is dropped: ${String(error)}`);
    }
    return known.get(script);
  }
}

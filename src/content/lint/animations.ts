import { NOBODY, type Entity } from '../../ecs/index.ts';
import { Model, Pose } from '../../game/core/presentation.ts';
import { didYouMean, isRecord, quote } from '../../rules/language/source-context.ts';
import { nameOfKey } from '../../rules/names.ts';
import { isStock, type SourceValue } from '../level/catalogue.ts';
import { OVERLAY_PREFIX } from '../level/read-appearances.ts';
import type { Clause, LevelAnalysis, LintWarning } from './level-analysis.ts';
import { memoize } from './memoize.ts';

/** A reference to an animation by name in the level's files. */
interface Request {
  readonly at: LintWarning['at'];
  readonly name: unknown;
  /** The entity that plays the animation, or the types that the entity must have. Empty if it could be any entity. */
  readonly performers: readonly Entity[];
}

const POSE_FIELDS = [Pose.stance, Pose.action];
/** These mean the rest pose, which every model has. */
const REST: readonly unknown[] = POSE_FIELDS.map(({ initial }) => initial);

function valueAt({ written, site, part }: SourceValue, ...path: string[]): Omit<Request, 'performers'> {
  const name = path.reduce((value, key) => (isRecord(value) ? value[key] : undefined), written);
  return { at: { part, site: site.at(...path) }, name };
}

function requestsIn(analysis: LevelAnalysis): Request[] {
  const { world, mission } = analysis;
  const { catalogue, rules } = mission;
  // A metaproperty may be added to anything.
  const ifObject = (holder: Entity): Entity[] =>
    holder === NOBODY || !world.is(holder, rules.types.Object) ? [] : [holder];
  const inProps = analysis.layers
    .filter(({ isStock }) => !isStock)
    .flatMap((layer) =>
      POSE_FIELDS.map(({ name }) => ({
        ...valueAt(layer, 'props', Pose.name, name),
        performers: ifObject(layer.holder),
      })),
    );
  const inOverlays = catalogue
    .definitions('appearances')
    .filter((rule) => !isStock(rule))
    .map((rule) => {
      const types = rules.overlays.get(world.type(OVERLAY_PREFIX + rule.name))?.types.with ?? [];
      return { ...valueAt(rule, 'animation'), performers: types.flatMap(ifObject) };
    });
  const inEffect = (clause: Clause, key: string): Request => ({
    ...valueAt({ ...clause, written: clause.keys }, key),
    performers: ifObject(analysis.targetOf(clause)),
  });
  const setsPose = ({ keys }: Clause): boolean => POSE_FIELDS.some(({ name }) => keys.field === `${Pose.name}.${name}`);
  return [
    ...inProps,
    ...inOverlays,
    ...analysis.effects('animate').map((clause) => inEffect(clause, 'action')),
    ...analysis
      .effects('set')
      .filter(setsPose)
      .map((clause) => inEffect(clause, 'to')),
  ].filter(({ name }) => typeof name === 'string' && !REST.includes(name));
}

/** The names of a model's animations, with those of the models that it is `like`. */
function animationsOf({ mission: { art } }: LevelAnalysis, model: string): string[] {
  const chain = new Set([model]);
  for (const key of chain) chain.add(art.models.get(key)?.like ?? key);
  return [...chain].flatMap((key) => Object.keys(art.models.get(key)?.animations ?? {}));
}

/** Models that an entity may be given in play. Undefined if an expression chooses one. */
function laterModels(analysis: LevelAnalysis): string[] | undefined {
  const { world, mission } = analysis;
  const assigned = analysis.effects('set').filter(({ keys }) => keys.field === `${Model.name}.${Model.asset.name}`);
  if (assigned.some(({ keys }) => typeof keys.to !== 'string')) return undefined;
  const metas = [...mission.catalogue.types.values()].filter(({ root }) => root === 'Meta').map(({ entity }) => entity);
  const types = [...metas, ...analysis.effects('become').map((clause) => analysis.typeAt(clause, 'type'))];
  return [
    ...assigned.map(({ keys, site }) => site.scope.keys('models').get(String(keys.to)) ?? ''),
    ...types.filter((type) => type !== NOBODY).map((type) => world.get(type, Model.asset)),
  ];
}

/** Warns of stances and actions that no possible model of the entity has. The game ignores these silently. */
export function missingAnimations(analysis: LevelAnalysis): LintWarning[] {
  const { world, mission } = analysis;
  const requests = requestsIn(analysis);
  if (requests.length === 0) return [];
  const later = laterModels(analysis);
  const holders = [...analysis.entities.keys(), ...[...mission.catalogue.types.values()].map(({ entity }) => entity)];

  const modelsOf = memoize((key: string): string[] => {
    const performers = key === '' ? [] : key.split(',').map(Number);
    if (performers.length === 0 || !later) return [...mission.art.models.keys()];
    const instances = analysis.entities.has(performers[0])
      ? performers
      : holders.filter((holder) => performers.every((type) => world.is(holder, type)));
    return [...new Set([...instances.map((each) => world.get(each, Model.asset)), ...later])].filter(Boolean);
  });
  const namesOf = memoize((key: string) => new Set(modelsOf(key).flatMap((model) => animationsOf(analysis, model))));

  return requests.flatMap(({ at, name, performers }) => {
    const [models, known] = [modelsOf(performers.join()), namesOf(performers.join())];
    if (models.length === 0 || known.has(String(name))) return [];
    const hint = didYouMean(String(name), known);
    const message =
      models.length === 1
        ? `The model ${quote(nameOfKey(models[0]))} has no animation ${quote(name)}.${hint || ` It has: ${[...known].join(', ') || 'none'}.`}`
        : `No model that could play ${quote(name)} has an animation of that name.${hint}`;
    return [{ at, message }];
  });
}

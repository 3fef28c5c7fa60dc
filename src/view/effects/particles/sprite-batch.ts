import {
  Color,
  CustomBlending,
  DoubleSide,
  MathUtils,
  OneFactor,
  OneMinusSrcAlphaFactor,
  ShaderMaterial,
  type Texture,
} from 'three';
import { SPRITES, type ParticleLayer } from '../../../content/art/particles.ts';
import type { LightingUniforms } from '../../lighting/uniforms.ts';
import { QuadBatch } from '../../renderer/quad-batch.ts';
import type { Particle } from './particle.ts';
import { SPRITE_FRAGMENT, SPRITE_VERTEX } from './sprite-shader.ts';

const ATTRIBUTES = ['placeAndSize', 'wayAndTall', 'colourAndShine', 'fadeAndOpacity', 'spriteSeedAge'];

/** The age at which a sprite starts to fade out, if it is not the usual one. */
const FADE_STARTS: Partial<Record<ParticleLayer['sprite'], number>> = { chip: 0.8, splinter: 0.88, fireball: 0.4 };

/** Draws every particle in one call. Alpha is premultiplied, so that smoke occludes and sparks add in the same pass. */
export class SpriteBatch extends QuadBatch {
  private readonly colours = new Map<ParticleLayer, readonly [Color, Color]>();

  constructor(capacity: number, lighting: LightingUniforms, noise: Texture) {
    const material = new ShaderMaterial({
      name: 'particles',
      vertexShader: SPRITE_VERTEX,
      fragmentShader: SPRITE_FRAGMENT,
      uniforms: { ...lighting, noise: { value: noise } },
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      blending: CustomBlending,
      blendSrc: OneFactor,
      blendDst: OneMinusSrcAlphaFactor,
    });
    super(ATTRIBUTES, capacity, material);
  }

  /** @param standing Particles that stay at their emitter. They do not age, and so do not fade. */
  show(flying: readonly Particle[], standing: readonly Particle[]): void {
    const started = flying.filter(({ age }) => age >= 0);
    const lit = started.filter(({ layer }) => layer.shine === 0 && layer.sprite !== 'splinter');
    const debris = started.filter(({ layer }) => layer.shine === 0 && layer.sprite === 'splinter');
    const shining = started.filter(({ layer }) => layer.shine > 0);
    // Particles are not depth-sorted. Smoke is drawn first, so that it never dims its own fire.
    this.fill(
      [debris, lit, standing, shining].flatMap((group) => group.map((each) => this.rowOf(each, group === standing))),
    );
  }

  private rowOf({ layer, position, velocity, size, seed, age, tumble }: Particle, stands: boolean): number[] {
    const colours = this.colours.get(layer) ?? [new Color(layer.colour), new Color(layer.fade ?? layer.colour)];
    this.colours.set(layer, colours);
    const [first, last] = colours;
    const fadesIn = layer.sprite === 'puff' || layer.sprite === 'flame' || layer.sprite === 'star';
    const fade =
      (fadesIn ? MathUtils.smoothstep(age, -0.03, 0.15) : 1) *
      (1 - MathUtils.smoothstep(age, FADE_STARTS[layer.sprite] ?? 0.2, 1));
    // A fireball swells at once, and then slowly.
    const grown = layer.sprite === 'fireball' ? Math.max(age, 0) ** 0.35 : age * (2 - age);
    const width = size * MathUtils.lerp(1, layer.growth, grown);
    // prettier-ignore
    return [
      position.x, position.y, position.z, width,
      velocity.x, velocity.y, velocity.z, layer.tall,
      first.r, first.g, first.b, layer.shine,
      last.r, last.g, last.b, layer.opacity * (stands ? 1 : fade),
      SPRITES.indexOf(layer.sprite), seed, age, tumble,
    ];
  }
}

import {
  Color,
  CustomBlending,
  DoubleSide,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  MathUtils,
  Mesh,
  OneFactor,
  OneMinusSrcAlphaFactor,
  PlaneGeometry,
  ShaderMaterial,
  type Texture,
} from 'three';
import { SPRITES, type ParticleLayer } from '../../content/art/particles.ts';
import type { LightingUniforms } from '../lighting/uniforms.ts';
import type { Particle } from './pool.ts';
import { SPRITE_FRAGMENT, SPRITE_VERTEX } from './sprite-shader.ts';

const ATTRIBUTES = ['placeAndSize', 'wayAndTall', 'colourAndShine', 'fadeAndOpacity', 'spriteSeedAge'];
const STRIDE = ATTRIBUTES.length * 4;

/** Draws every particle in one call. Colours are premultiplied, so that smoke hides and sparks add. */
export class Sprites {
  readonly mesh: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  private readonly buffer: InstancedInterleavedBuffer;
  private readonly colours = new Map<ParticleLayer, readonly [Color, Color]>();

  constructor(
    private readonly capacity: number,
    lighting: LightingUniforms,
    noise: Texture,
  ) {
    const square = new PlaneGeometry(2, 2);
    const geometry = new InstancedBufferGeometry()
      .setIndex(square.index)
      .setAttribute('position', square.getAttribute('position'));
    this.buffer = new InstancedInterleavedBuffer(new Float32Array(capacity * STRIDE), STRIDE).setUsage(
      DynamicDrawUsage,
    );
    ATTRIBUTES.forEach((name, at) =>
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, 4, at * 4)),
    );
    const material = new ShaderMaterial({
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
    this.mesh = new Mesh(geometry, material);
    this.mesh.frustumCulled = false;
  }

  /** @param standing They do not age, and so do not fade. */
  show(flying: readonly Particle[], standing: readonly Particle[]): void {
    const lit = flying.filter(({ layer }) => layer.shine === 0);
    const shining = flying.filter(({ layer }) => layer.shine > 0);
    let count = 0;
    // Nothing is sorted by depth, so smoke goes first, and never dims its own fire.
    for (const group of [lit, standing, shining]) {
      for (const particle of group) if (count < this.capacity) this.write(particle, count++, group === standing);
    }
    this.mesh.geometry.instanceCount = count;
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, Math.max(1, count) * STRIDE);
    this.buffer.needsUpdate = true;
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }

  private write({ layer, place, velocity, size, seed, age }: Particle, index: number, stands: boolean): void {
    const colours = this.colours.get(layer) ?? [new Color(layer.colour), new Color(layer.fade ?? layer.colour)];
    this.colours.set(layer, colours);
    const [first, last] = colours;
    const swells = layer.sprite === 'puff' || layer.sprite === 'flame' || layer.sprite === 'star';
    const presence =
      (swells ? MathUtils.smoothstep(age, -0.03, 0.15) : 1) *
      (1 - MathUtils.smoothstep(age, layer.sprite === 'chip' ? 0.8 : 0.2, 1));
    const width = size * MathUtils.lerp(1, layer.growth, age * (2 - age));
    // prettier-ignore
    this.buffer.set([
      place.x, place.y, place.z, width,
      velocity.x, velocity.y, velocity.z, layer.tall,
      first.r, first.g, first.b, layer.shine,
      last.r, last.g, last.b, layer.opacity * (stands ? 1 : presence),
      SPRITES.indexOf(layer.sprite), seed, age, 0,
    ], index * STRIDE);
  }
}

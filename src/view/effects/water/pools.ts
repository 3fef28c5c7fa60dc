import { Color, DoubleSide, Group, Mesh, PlaneGeometry, ShaderMaterial, type Texture } from 'three';
import type { Art } from '../../../content/art/art.ts';
import type { Entity } from '../../../ecs/index.ts';
import type { ReadonlyGame } from '../../../game/core/readonly-game.ts';
import { Liquid, Underfoot } from '../../../game/core/surfaces.ts';
import { centreOf, holds, sizeOf } from '../../../space/math/box.ts';
import type { Vec } from '../../../space/math/vector.ts';
import type { PortalVisibility } from '../../culling/portal-visibility.ts';
import { DRY, type LightingUniforms } from '../../lighting/uniforms.ts';
import { WATER_FRAGMENT, WATER_VERTEX } from './water-shader.ts';

/** For a liquid with no `Underfoot.material`. */
const PLAIN_DYE = '#14222c';
/** The light in the murk, as a multiple of the liquid's colour. */
const MURK_LIGHT = 0.75;
/** Seen from above, a surface is drawn before flames and smoke, and from below, after them. */
const ORDER = { above: -1, below: 10 };
/** The order of what shines under a surface, and must be seen through it. */
export const SUNKEN = ORDER.above - 1;

/** Draws the top of each `Liquid`, and tells the other shaders when the eye is under one. */
export class Pools {
  readonly group = new Group();
  private readonly geometry = new PlaneGeometry().rotateX(-Math.PI / 2);
  private readonly material: ShaderMaterial;
  /** Handed out afresh in each frame. There is always one, so that the shader is compiled before any flood. */
  private readonly sheets: { readonly mesh: Mesh; readonly dye: Color }[] = [];

  constructor(
    private readonly game: ReadonlyGame,
    private readonly art: Art,
    private readonly lighting: LightingUniforms,
    noise: Texture,
  ) {
    this.material = new ShaderMaterial({
      name: 'water surface',
      vertexShader: WATER_VERTEX,
      fragmentShader: WATER_FRAGMENT,
      uniforms: { ...lighting, noise: { value: noise }, dye: { value: new Color() } },
      transparent: true,
      premultipliedAlpha: true,
      depthWrite: false,
      side: DoubleSide,
    });
    this.addSheet();
  }

  /** The tops of the liquids, as of the last `update`. */
  get surfaces(): Mesh[] {
    return this.sheets.slice(0, this.game.world.all(Liquid).length).map(({ mesh }) => mesh);
  }

  /** Whether a point is in a liquid. */
  covers(point: Vec): boolean {
    const { world, space } = this.game;
    return world.all(Liquid).some((entity) => {
      const body = space.bodies.of(entity);
      return body !== undefined && holds(body.bounds, point);
    });
  }

  /** @param whole Draws a sheet even where there is no liquid. */
  update(eye: Vec, sight: PortalVisibility | undefined, whole: boolean): void {
    const { world, space } = this.game;
    const murk = this.lighting.murk.value.set(0, 0, 0, DRY);
    for (const { mesh } of this.sheets) mesh.visible = whole;
    world.all(Liquid).forEach((entity, index) => {
      const bounds = space.bodies.of(entity)?.bounds;
      if (!bounds) return;
      while (this.sheets.length <= index) this.addSheet();
      const { mesh, dye } = this.sheets[index];
      dye.set(this.dyeOf(entity));
      mesh.position.copy(centreOf(bounds)).setY(bounds.max.y);
      mesh.scale.copy(sizeOf(bounds));
      mesh.updateMatrixWorld();
      mesh.renderOrder = eye.y < bounds.max.y ? ORDER.below : ORDER.above;
      mesh.visible = sight?.shows(bounds) ?? true;
      if (holds(bounds, eye) && bounds.max.y > murk.w)
        murk.set(dye.r * MURK_LIGHT, dye.g * MURK_LIGHT, dye.b * MURK_LIGHT, bounds.max.y);
    });
  }

  dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }

  private dyeOf(entity: Entity): string {
    return this.art.materials.get(this.game.world.get(entity, Underfoot.material))?.colour ?? PLAIN_DYE;
  }

  private addSheet(): void {
    const sheet = { mesh: new Mesh(this.geometry, this.material), dye: new Color() };
    sheet.mesh.frustumCulled = sheet.mesh.visible = false;
    sheet.mesh.onBeforeRender = (): void => {
      this.material.uniforms.dye.value = sheet.dye;
      this.material.uniformsNeedUpdate = true;
    };
    this.sheets.push(sheet);
    this.group.add(sheet.mesh);
  }
}

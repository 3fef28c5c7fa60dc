import { debugDrawLayers } from './debug-draw.ts';
import { deliveryLayers } from './deliveries.ts';
import { fieldLayers } from './fields.ts';
import type { OverlayFrame, OverlayLayer } from './layer.ts';
import { linkLayers } from './links.ts';
import { markerLayer } from './markers.ts';
import { reachLayer } from './reach.ts';
import { roomLayer } from './rooms.ts';

/** Builds all the layers, topmost first. The legend lists them in the same order. */
export function overlayLayers(frame: OverlayFrame): OverlayLayer[] {
  return [
    ...deliveryLayers(frame),
    reachLayer(frame),
    markerLayer(frame),
    ...debugDrawLayers(frame),
    roomLayer(frame),
    ...fieldLayers(frame),
    ...linkLayers(frame),
  ];
}

// A client as users generate it, with openapi-typescript's defaults. `make lint` checks its types.
import createClient from "openapi-fetch";
import type { components, paths } from "./inkshade";

type Job = components["schemas"]["Job"];
type Picture = paths["/v1/render"]["post"]["responses"][200]["content"]["image/png"];

const client = createClient<paths>({ baseUrl: "http://127.0.0.1:8080" });

// Every key that has a default may be left out, at any depth.
export const jobs: Job[] = [
  { effect: "signature", textures: { main: { text: "Ada" } }, duration: "auto", format: "gif" },
  { effect: "signature", textures: { main: { scan: "res://note.jpg" } }, output: { hold: 2 } },
  { effect: "texture", textures: { main: { noise: "perlin" } }, width: 64 },
  { mesh: "res://knight.glb", camera: { orbit: [30, 20] }, light: { shadows: true }, views: 8 },
  { mesh: "torus", model: { rotation: { from: [0, 0, 0], to: [0, 360, 0] } }, frames: 8 },
  { scene: "res://a.tscn", set: { "Lamp:light_energy": 2 }, environment: { tonemap: "agx" } },
  { background: "res://card.jpg", layers: [{ effect: "halftone", box: [0, 0, 64, 64] }] },
];

// @ts-expect-error: there is no such format.
export const wrongFormat: Job = { effect: "comic", format: "avif" };
// @ts-expect-error: there is no such key.
export const wrongKey: Job = { effect: "comic", widht: 64 };
// @ts-expect-error: a picture is bytes, and not just any value.
export const wrongPicture: Picture = 1;

export async function render(job: Job): Promise<Blob> {
  const { data, error } = await client.POST("/v1/render", { body: job, parseAs: "blob" });
  if (error) throw new Error(`${error.code}: ${error.detail}`);
  return data;
}

export async function uniformNames(job: Job): Promise<string[] | undefined> {
  const { data } = await client.POST("/v1/inspect", { body: job });
  return data?.uniforms?.map((uniform) => uniform.name);
}

export function card(name: string) {
  const params = { path: { name: "card.gif" }, query: { values: { name } } };
  return client.GET("/v1/templates/{name}", { params, parseAs: "blob" });
}

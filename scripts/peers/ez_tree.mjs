// The peer of plant-grow: ez-tree builds a large oak, whose bark is written as an OBJ with normals and UVs.
// Usage: node ez_tree.mjs OUT.obj. Prints the number of segments.
import { closeSync, openSync, writeSync } from "node:fs";

// ez-tree loads its textures as it is imported, through a browser that is not there.
const element = { addEventListener: () => {}, removeEventListener: () => {} };
globalThis.document = { createElementNS: () => element };
const { Tree, TreePreset } = await import("@dgreenheck/ez-tree");

class CountingTree extends Tree {
  segments = 0;

  generateBranch(branch) {
    this.segments += branch.sectionCount;
    super.generateBranch(branch);
  }
}

const options = structuredClone(TreePreset["Oak Large"]);
options.leaves.count = 0;
options.branch.children = { 0: 50, 1: 28, 2: 18 };
const oak = new CountingTree();
oak.loadFromJson(options);

const file = openSync(process.argv[2], "w");

function writeRows(numbers, width, rowAt) {
  let text = "";
  for (let at = 0; at < numbers.length; at += width) {
    text += rowAt(numbers, at);
    if (text.length > 1 << 16) {
      writeSync(file, text);
      text = "";
    }
  }
  writeSync(file, text);
}

const triple = (keyword) => (n, at) => `${keyword} ${n[at].toFixed(4)} ${n[at + 1].toFixed(4)} ${n[at + 2].toFixed(4)}\n`;
const corner = (index) => `${index + 1}/${index + 1}/${index + 1}`;
writeRows(oak.branches.verts, 3, triple("v"));
writeRows(oak.branches.normals, 3, triple("vn"));
writeRows(oak.branches.uvs, 2, (n, at) => `vt ${n[at].toFixed(4)} ${n[at + 1].toFixed(4)}\n`);
writeRows(oak.branches.indices, 3, (n, at) => `f ${corner(n[at])} ${corner(n[at + 1])} ${corner(n[at + 2])}\n`);
closeSync(file);
console.log(oak.segments);

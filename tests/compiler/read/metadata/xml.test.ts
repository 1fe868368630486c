import { expect, test } from "vitest";
import { parseXml } from "../../../../compiler/read/metadata/xml.ts";

test("attributes and children are fields, repeats are lists, and references are decoded", () => {
  const text = `<?xml version="1.0"?>
    <a Id="&#x1F600;&#233;"><b> &amp;lt; </b><b><![CDATA[<c>]]></b><d x="1">&#128512;</d><e/>
    <unused><b/></unused><constructor>1</constructor><__proto__ x="1"/></a>`;
  expect(parseXml(text, ["unused"])).toStrictEqual({
    a: { Id: "😀é", b: ["&lt;", "<c>"], d: { x: "1", "#text": "😀" }, e: "", constructor: "1" },
  });
});

test.each(["<a>\n<b></a>", "<a>\n<b x=1/></a>", "<a>\n<b"])("%j is refused, by line", (text) => {
  expect(() => parseXml(text)).toThrow(/malformed XML \(line 2: /);
});

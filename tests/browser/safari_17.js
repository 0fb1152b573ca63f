// Takes from a new browser the script features that Safari gained after 17.0.
{
  const remove = (owner, names) => names.split(" ").forEach((name) => delete owner[name]);
  remove(Iterator.prototype, "drop every filter find flatMap forEach map reduce some take toArray");
  remove(Set.prototype, "difference intersection symmetricDifference union");
  remove(Set.prototype, "isDisjointFrom isSubsetOf isSupersetOf");
  remove(Map.prototype, "getOrInsert getOrInsertComputed");
  remove(WeakMap.prototype, "getOrInsert getOrInsertComputed");
  remove(Object, "groupBy");
  remove(Map, "groupBy");
  remove(Promise, "try withResolvers");
  remove(RegExp, "escape");
  remove(Error, "isError");
  remove(Math, "f16round sumPrecise");
  remove(JSON, "isRawJSON rawJSON");
  remove(ArrayBuffer.prototype, "detached transfer transferToFixedLength");
  remove(Uint8Array, "fromBase64 fromHex");
  remove(Uint8Array.prototype, "setFromBase64 setFromHex toBase64 toHex");
  remove(URL, "parse");
  remove(AbortSignal, "any");
  remove(Blob.prototype, "bytes");
  remove(Response.prototype, "bytes");
  remove(ReadableStream.prototype, "values");
  delete ReadableStream.prototype[Symbol.asyncIterator];
  remove(Element.prototype, "checkVisibility getHTML moveBefore setHTMLUnsafe");
  remove(Document.prototype, "caretPositionFromPoint startViewTransition");
  remove(window, "Float16Array Highlight Iterator Temporal URLPattern cookieStore navigation");
  remove(window, "cancelIdleCallback requestIdleCallback scheduler trustedTypes");
}

package io.dorisgraph.internal.search.lucene;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiBits;
import org.apache.lucene.index.MultiDocValues;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/**
 * The digests of the rows that a Lucene index was made of. It takes one bit of the heap for each.
 */
final class StoredDigests {
  private static final String DIGEST = "digest";

  private final IndexReader lucene;
  private final LiveTerms ids;
  private final LiveTerms digests;
  private final BitSet seen = new BitSet();

  StoredDigests(IndexReader lucene) {
    this.lucene = lucene;
    try {
      this.ids = new LiveTerms(lucene, Documents.ID);
      this.digests = new LiveTerms(lucene, DIGEST);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void add(Document document, long digest) {
    document.add(new StringField(DIGEST, Long.toHexString(digest), Field.Store.NO));
  }

  /** Takes null for a vertex that the Lucene index should not have. */
  boolean differs(String id, @Nullable Long digest) {
    try {
      OptionalInt document = ids.find(id);
      document.ifPresent(seen::set);
      return digest == null
          ? document.isPresent()
          : document.isEmpty() || !document.equals(digests.find(Long.toHexString(digest)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the ids that {@link #differs} has not been asked about. */
  void unseen(Consumer<String> sink) {
    try {
      Bits live = MultiBits.getLiveDocs(lucene);
      BinaryDocValues values = MultiDocValues.getBinaryValues(lucene, Documents.ID);
      for (int doc = seen.nextClearBit(0);
          doc < lucene.maxDoc();
          doc = seen.nextClearBit(doc + 1)) {
        if ((live == null || live.get(doc)) && values.advanceExact(doc)) {
          sink.accept(values.binaryValue().utf8ToString());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

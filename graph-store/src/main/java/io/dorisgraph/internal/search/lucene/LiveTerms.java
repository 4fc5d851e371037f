package io.dorisgraph.internal.search.lucene;

import java.io.IOException;
import java.util.OptionalInt;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiBits;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Looks documents up by a field. Lucene's own counts include those that have been deleted. */
final class LiveTerms {
  private final TermsEnum terms;
  private final @Nullable Bits live;

  LiveTerms(IndexReader reader, String field) throws IOException {
    Terms all = MultiTerms.getTerms(reader, field);
    this.terms = all == null ? TermsEnum.EMPTY : all.iterator();
    this.live = MultiBits.getLiveDocs(reader);
  }

  boolean has(String value) throws IOException {
    return find(value).isPresent();
  }

  /** The number of the document with this value. */
  OptionalInt find(String value) throws IOException {
    if (terms.seekExact(new BytesRef(value))) {
      PostingsEnum documents = terms.postings(null, PostingsEnum.NONE);
      while (documents.nextDoc() != PostingsEnum.NO_MORE_DOCS) {
        if (live == null || live.get(documents.docID())) {
          return OptionalInt.of(documents.docID());
        }
      }
    }
    return OptionalInt.empty();
  }
}

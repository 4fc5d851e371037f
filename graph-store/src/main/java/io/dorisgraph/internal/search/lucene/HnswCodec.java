package io.dorisgraph.internal.search.lucene;

import io.dorisgraph.internal.index.VectorIndex;
import java.io.IOException;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.KnnVectorsReader;
import org.apache.lucene.codecs.KnnVectorsWriter;
import org.apache.lucene.codecs.lucene912.Lucene912Codec;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.SegmentWriteState;

/** Lucene's own format, with an index's parameters and without the limit of 1,024 dimensions. */
final class HnswCodec extends Lucene912Codec {
  private final KnnVectorsFormat format;

  HnswCodec(VectorIndex index) {
    KnnVectorsFormat standard = new Lucene99HnswVectorsFormat(index.m(), index.efConstruction());
    this.format =
        new KnnVectorsFormat(standard.getName()) {
          @Override
          public KnnVectorsWriter fieldsWriter(SegmentWriteState state) throws IOException {
            return standard.fieldsWriter(state);
          }

          @Override
          public KnnVectorsReader fieldsReader(SegmentReadState state) throws IOException {
            return standard.fieldsReader(state);
          }

          @Override
          public int getMaxDimensions(String field) {
            return VectorIndex.MAX_DIM;
          }
        };
  }

  @Override
  public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
    return format;
  }
}

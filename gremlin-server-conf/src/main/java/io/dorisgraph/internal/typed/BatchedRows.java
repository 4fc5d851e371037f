package io.dorisgraph.internal.typed;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.cancel.Interrupts;
import io.dorisgraph.internal.columnar.ArrowBatches;
import io.dorisgraph.internal.columnar.ArrowOutput;
import io.dorisgraph.internal.columnar.OutputColumn;
import io.dorisgraph.internal.display.PlainResults;
import io.dorisgraph.internal.gremlin.ColumnarRead;
import io.dorisgraph.internal.spool.Spool;
import io.dorisgraph.internal.sql.connection.Batches;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Expr;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.LongConsumer;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.MessageSerializer;

/**
 * The batches of a statement, which wait as they came. A lane that is a column of the results is
 * then passed on whole, and the other cells are copied from vector to vector.
 */
final class BatchedRows implements WaitingRows {
  private static final int MAX_BATCH_BYTES = 32 << 20;

  private final Spool spool = new Spool(MAX_HEAP_BYTES);
  private final List<Column> columns;
  private final Expr bulk;
  private final GraphDialect dialect;
  private final Map<String, String> tokens;
  private final List<LaneColumn> fields = new ArrayList<>();

  BatchedRows(ColumnarRead read) {
    this.columns = read.cursor().columns();
    this.bulk = read.bulk();
    this.dialect = read.dialect();
    this.tokens = read.tokens();
    read.fields()
        .forEach(
            (name, field) ->
                fields.add(
                    new LaneColumn(requireNonNullElse(name, PlainResults.LONE_COLUMN), field)));
  }

  /**
   * Takes a result at its first batch, and what refuses a spool that has grown too large.
   *
   * @return false if a batch is too large to be read back whole
   */
  boolean addAll(Batches batches, LongConsumer checkSize) throws IOException {
    ArrowBatches arrow = (ArrowBatches) batches.unwrap();
    OutputStream bytes = new BufferedOutputStream(spool, 1 << 16);
    WriteChannel out = new WriteChannel(Channels.newChannel(bytes));
    MessageSerializer.serialize(out, arrow.batch().getSchema());
    long first = 0;
    do {
      Interrupts.check();
      Lanes lanes = new Lanes(arrow, columns, dialect);
      for (LaneColumn field : fields) {
        field.note(lanes, first);
      }
      try (ArrowRecordBatch batch = new VectorUnloader(arrow.batch()).getRecordBatch()) {
        if (batch.computeBodyLength() > MAX_BATCH_BYTES) {
          return false;
        }
        MessageSerializer.serialize(out, batch);
      }
      first += arrow.size();
      checkSize.accept(spool.size());
    } while (batches.next());
    bytes.flush();
    fields.removeIf(field -> field.firstRow() < 0);
    fields.sort(Comparator.comparingLong(LaneColumn::firstRow));
    if (fields.size() > MAX_COLUMNS) {
      throw WaitingRows.tooWide();
    }
    return true;
  }

  @Override
  public long size() throws IOException {
    return spool.size();
  }

  /** A token keeps its tilde only beside a key of its name. */
  @Override
  public List<OutputColumn> columns() {
    List<String> names = Lists.transform(fields, LaneColumn::name);
    return fields.stream()
        .map(
            field ->
                field.column(
                    Optional.ofNullable(tokens.get(field.name()))
                        .filter(usual -> !names.contains(usual))
                        .orElse(field.name())))
        .toList();
  }

  @Override
  public void writeTo(ArrowOutput out) throws IOException {
    try (Spooled batches =
        new Spooled(
            new ArrowStreamReader(new BufferedInputStream(spool.read(), 1 << 16), out.memory()))) {
      while (batches.next()) {
        write(new Lanes(batches, columns, dialect), out);
      }
    }
  }

  private void write(Lanes lanes, ArrowOutput out) throws IOException {
    IntToLongFunction bulks = lanes.integers(bulk);
    boolean isOneToOne = lanes.all(row -> bulks.applyAsLong(row) == 1);
    Map<Integer, FieldVector> whole = new HashMap<>();
    List<LaneColumn.Copier> copiers = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      FieldVector lane = isOneToOne ? fields.get(i).whole(lanes, out.column(i)) : null;
      if (lane == null) {
        copiers.add(fields.get(i).copier(lanes, out, i));
      } else {
        whole.put(i, lane);
      }
    }
    if (isOneToOne) {
      out.addBatch(lanes.size(), whole, row -> copy(copiers, row));
      return;
    }
    for (int row = 0; row < lanes.size(); row++) {
      for (long left = bulks.applyAsLong(row); left > 0; left--) {
        out.endRow(copy(copiers, row));
      }
    }
  }

  @CanIgnoreReturnValue
  private static long copy(List<LaneColumn.Copier> copiers, int row) {
    long bytes = 0;
    for (LaneColumn.Copier copier : copiers) {
      bytes += copier.copy(row);
    }
    return bytes;
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }

  private static final class Spooled extends ArrowBatches {
    private final ArrowStreamReader reader;
    private final VectorSchemaRoot batch;

    Spooled(ArrowStreamReader reader) throws IOException {
      this.reader = reader;
      this.batch = reader.getVectorSchemaRoot();
    }

    @Override
    public VectorSchemaRoot batch() {
      return batch;
    }

    @Override
    protected boolean load() {
      try {
        return reader.loadNextBatch();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void close() {
      batch.close();
    }
  }
}

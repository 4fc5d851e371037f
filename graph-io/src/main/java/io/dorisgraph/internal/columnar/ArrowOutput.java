package io.dorisgraph.internal.columnar;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.dorisgraph.internal.cancel.Interrupts;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** Writes rows as an Arrow IPC stream, a batch at a time. */
public final class ArrowOutput implements Closeable {
  private static final int BATCH_ROWS = 65_536;
  private static final int BATCH_BYTES = 16 << 20;
  private static final int CELL_BYTES = 8;

  private final BufferAllocator memory = ArrowMemory.open();
  private final VectorSchemaRoot batch;
  private final ArrowStreamWriter writer;
  private final int width;
  private int rows;
  private long bytes;

  /** The stream is left open. */
  public ArrowOutput(List<OutputColumn> columns, OutputStream out) {
    this.batch =
        VectorSchemaRoot.create(
            new Schema(columns.stream().map(ArrowOutput::field).toList()), memory);
    this.width = columns.size();
    this.writer = new ArrowStreamWriter(batch, null, out);
  }

  /**
   * The vector of a column, in which a cell of the current {@link #row} can be set. One that is not
   * is NULL.
   */
  public FieldVector column(int index) {
    return batch.getVector(index);
  }

  public int row() {
    return rows;
  }

  /** Takes a text, an array of texts, or neither for NULL. */
  public void set(int column, JsonNode cell) {
    set(batch.getVector(column), rows, cell);
  }

  /** Takes how many bytes of text were set in the vectors themselves. */
  public void endRow(long textBytes) throws IOException {
    bytes += textBytes + (long) CELL_BYTES * width;
    if (++rows == BATCH_ROWS || bytes > BATCH_BYTES) {
      flush();
    }
  }

  /** The memory in which a vector for {@link #addBatch} must be. */
  public BufferAllocator memory() {
    return memory;
  }

  /**
   * Adds rows as a batch of their own.
   *
   * @param whole the columns that need no copy, by their index
   * @param setRow sets the other cells of a row
   */
  public void addBatch(int size, Map<Integer, FieldVector> whole, IntConsumer setRow)
      throws IOException {
    if (rows > 0) {
      flush();
    }
    whole.forEach(
        (index, given) -> given.makeTransferPair(column(index)).splitAndTransfer(0, size));
    for (; rows < size; rows++) {
      setRow.accept(rows);
    }
    flush();
  }

  /** Without this the stream lacks its end, so a reader can tell that it has failed. */
  public void finish() throws IOException {
    if (rows > 0) {
      flush();
    }
    writer.end();
  }

  @Override
  public void close() {
    batch.close();
    memory.close();
  }

  private void flush() throws IOException {
    Interrupts.check();
    batch.setRowCount(rows);
    writer.writeBatch();
    batch.getFieldVectors().forEach(FieldVector::clear);
    rows = 0;
    bytes = 0;
  }

  /** The same for any position in a column, or among the members of its lists. */
  public void set(FieldVector column, int row, JsonNode cell) {
    String text = cell.asText();
    bytes += CELL_BYTES + text.length();
    if (cell.isNull() || cell.isMissingNode()) {
      column.setNull(row);
    } else if (column instanceof ListVector lists) {
      int first = lists.startNewValue(row);
      for (int i = 0; i < cell.size(); i++) {
        set(lists.getDataVector(), first + i, cell.get(i));
      }
      lists.endValue(row, cell.size());
    } else if (column instanceof BitVector flags) {
      flags.setSafe(row, Boolean.parseBoolean(text) ? 1 : 0);
    } else if (column instanceof BaseIntVector numbers) {
      numbers.setWithPossibleTruncate(row, Long.parseLong(text));
    } else if (column instanceof Float4Vector floats) {
      floats.setSafe(row, Float.parseFloat(text));
    } else if (column instanceof Float8Vector doubles) {
      doubles.setSafe(row, Double.parseDouble(text));
    } else if (column instanceof TimeStampVector times) {
      Instant time = Instant.parse(text);
      times.setSafe(row, time.getEpochSecond() * 1_000_000 + time.get(ChronoField.MICRO_OF_SECOND));
    } else if (column instanceof VarBinaryVector blobs) {
      blobs.setSafe(row, Base64.getDecoder().decode(text));
    } else {
      ((VarCharVector) column).setSafe(row, text.getBytes(UTF_8));
    }
  }

  private static Field field(OutputColumn column) {
    ArrowType type =
        switch (column.type()) {
          case BOOLEAN -> ArrowType.Bool.INSTANCE;
          case TINYINT, SMALLINT, INTEGER -> new ArrowType.Int(Integer.SIZE, true);
          case BIGINT -> new ArrowType.Int(Long.SIZE, true);
          case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
          case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
          case TIMESTAMPTZ -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, "UTC");
          case BLOB -> ArrowType.Binary.INSTANCE;
          case VARCHAR, UUID, JSON -> ArrowType.Utf8.INSTANCE;
        };
    return column.isList()
        ? new Field(
            column.name(),
            FieldType.nullable(ArrowType.List.INSTANCE),
            List.of(Field.nullable("item", type)))
        : Field.nullable(column.name(), type);
  }
}

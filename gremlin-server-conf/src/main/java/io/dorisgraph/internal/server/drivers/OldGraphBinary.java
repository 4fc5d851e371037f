package io.dorisgraph.internal.server.drivers;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Date;
import org.apache.tinkerpop.gremlin.structure.io.Buffer;
import org.apache.tinkerpop.gremlin.structure.io.binary.DataType;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryReader;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryWriter;
import org.apache.tinkerpop.gremlin.structure.io.binary.types.DateSerializer;
import org.apache.tinkerpop.gremlin.structure.io.binary.types.OffsetDateTimeSerializer;
import org.apache.tinkerpop.gremlin.structure.io.binary.types.SimpleTypeSerializer;

/**
 * GraphBinary for old drivers, whose date-time is a Date where Gremlin's is now an OffsetDateTime.
 * It is public because its serializer makes it by name.
 */
public final class OldGraphBinary extends GuardedGraphBinary {
  public OldGraphBinary() {
    // The last for a class writes it, and the last for a type code reads that.
    add(OffsetDateTime.class, new OffsetDateTimeSerializer());
    add(Date.class, DateSerializer.DateSerializer);
    add(OffsetDateTime.class, new DateTimeAsDate());
  }

  private static final class DateTimeAsDate extends SimpleTypeSerializer<OffsetDateTime> {
    DateTimeAsDate() {
      super(DataType.DATE);
    }

    @Override
    protected OffsetDateTime readValue(Buffer buffer, GraphBinaryReader context) {
      return Instant.ofEpochMilli(buffer.readLong()).atOffset(ZoneOffset.UTC);
    }

    @Override
    protected void writeValue(OffsetDateTime value, Buffer buffer, GraphBinaryWriter context) {
      buffer.writeLong(value.toInstant().toEpochMilli());
    }
  }
}

package io.dorisgraph.internal.server.bolt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.language.Scripts;
import io.netty.buffer.ByteBuf;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Bolt's encoding of values. Reading never takes more memory than a small multiple of the bytes
 * that have come.
 */
final class PackStream {
  private static final int NULL = 0xC0;
  private static final int FLOAT = 0xC1;
  private static final int FALSE = 0xC2;
  private static final int TRUE = 0xC3;
  private static final int LEAST_TINY = -16;
  private static final int TINY_SIZES = 16;

  /** Each of these is followed by the markers for values or sizes that are twice as wide. */
  private static final int INTEGER = 0xC8;

  private static final int BYTES = 0xCC;
  private static final int STRING = 0xD0;
  private static final int LIST = 0xD4;
  private static final int MAP = 0xD8;

  /** Each of these has a size below 16 in its low bits. */
  private static final int TINY_STRING = 0x80;

  private static final int TINY_LIST = 0x90;
  private static final int TINY_MAP = 0xA0;
  private static final int STRUCTURE = 0xB0;

  /** What one message may hold. A value of one byte can take fifty on the heap. */
  private static final class Bounds {
    private static final int MAX_VALUES = 2_000_000;

    private final int maxNesting;
    private int values;

    Bounds(int maxNesting) {
      this.maxNesting = maxNesting;
    }

    void count(int depth) {
      if (depth > maxNesting) {
        throw Scripts.tooDeep(maxNesting);
      } else if (++values > MAX_VALUES) {
        throw new DorisGraphException(
            ErrorCode.LIMIT_EXCEEDED,
            "the request has more than " + MAX_VALUES + " values; split it");
      }
    }
  }

  private PackStream() {}

  static DorisGraphException malformed(String problem) {
    return new DorisGraphException(
        ErrorCode.INVALID_INPUT, "the message is not valid Bolt: " + problem);
  }

  static Structure readMessage(byte[] bytes, int maxNesting) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    try {
      if (read(in, 0, new Bounds(maxNesting)) instanceof Structure message && !in.hasRemaining()) {
        return message;
      }
      throw malformed("it is not one structure");
    } catch (BufferUnderflowException e) {
      throw malformed("it ends too soon");
    }
  }

  /** Takes the types that reading gives. */
  static void write(@Nullable Object value, ByteBuf out) {
    if (value == null || value instanceof Boolean) {
      out.writeByte(value == null ? NULL : (Boolean) value ? TRUE : FALSE);
    } else if (value instanceof Long number) {
      writeInteger(number, out);
    } else if (value instanceof Double number) {
      out.writeByte(FLOAT).writeDouble(number);
    } else if (value instanceof String text) {
      byte[] bytes = text.getBytes(UTF_8);
      writeSize(TINY_STRING, STRING, bytes.length, out);
      out.writeBytes(bytes);
    } else if (value instanceof ByteBuffer bytes) {
      out.writeByte(BYTES + 2).writeInt(bytes.remaining()).writeBytes(bytes.duplicate());
    } else if (value instanceof List<?> members) {
      writeSize(TINY_LIST, LIST, members.size(), out);
      members.forEach(member -> write(member, out));
    } else if (value instanceof Map<?, ?> map) {
      writeSize(TINY_MAP, MAP, map.size(), out);
      map.forEach(
          (key, member) -> {
            write(key, out);
            write(member, out);
          });
    } else {
      Structure structure = (Structure) value;
      out.writeByte(STRUCTURE + structure.fields().size()).writeByte(structure.tag());
      structure.fields().forEach(field -> write(field, out));
    }
  }

  private static void writeInteger(long number, ByteBuf out) {
    if (number >= LEAST_TINY && number <= Byte.MAX_VALUE) {
      out.writeByte((int) number);
    } else if (number == (short) number) {
      out.writeByte(INTEGER + 1).writeShort((int) number);
    } else if (number == (int) number) {
      out.writeByte(INTEGER + 2).writeInt((int) number);
    } else {
      out.writeByte(INTEGER + 3).writeLong(number);
    }
  }

  private static void writeSize(int tiny, int marker, int size, ByteBuf out) {
    if (size < TINY_SIZES) {
      out.writeByte(tiny + size);
    } else if (size < 1 << Byte.SIZE) {
      out.writeByte(marker).writeByte(size);
    } else {
      out.writeByte(marker + 2).writeInt(size);
    }
  }

  private static @Nullable Object read(ByteBuffer in, int depth, Bounds bounds) {
    bounds.count(depth);
    byte first = in.get();
    int marker = Byte.toUnsignedInt(first);
    if (first >= LEAST_TINY) {
      return (long) first;
    }
    int kind = marker < NULL ? marker & 0xF0 : marker < INTEGER ? marker : marker & 0xFC;
    return switch (kind) {
      case NULL -> null;
      case FLOAT -> in.getDouble();
      case FALSE, TRUE -> kind == TRUE;
      case INTEGER ->
          marker == INTEGER
              ? in.get()
              : marker == INTEGER + 1
                  ? in.getShort()
                  : marker == INTEGER + 2 ? in.getInt() : in.getLong();
      case BYTES -> ByteBuffer.wrap(take(in, size(marker, in)));
      case TINY_STRING, STRING -> text(take(in, size(marker, in)));
      case TINY_LIST, LIST -> list(in, size(marker, in), depth, bounds);
      case TINY_MAP, MAP -> map(list(in, Math.multiplyExact(2, size(marker, in)), depth, bounds));
      case STRUCTURE ->
          new Structure(Byte.toUnsignedInt(in.get()), list(in, marker - STRUCTURE, depth, bounds));
      default -> throw malformed("it has an unknown marker");
    };
  }

  private static int size(int marker, ByteBuffer in) {
    int size =
        marker < NULL
            ? marker % TINY_SIZES
            : switch (marker % 4) {
              case 0 -> Byte.toUnsignedInt(in.get());
              case 1 -> Short.toUnsignedInt(in.getShort());
              case 2 -> in.getInt();
              default -> -1;
            };
    if (size < 0 || size > in.remaining()) {
      throw malformed("it has an unknown marker, or a size beyond its end");
    }
    return size;
  }

  private static byte[] take(ByteBuffer in, int length) {
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }

  private static String text(byte[] bytes) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw malformed("a string is not UTF-8");
    }
  }

  /** It grows as members come, since nested lists could each claim all the bytes that are left. */
  private static List<?> list(ByteBuffer in, int size, int depth, Bounds bounds) {
    List<@Nullable Object> members = new ArrayList<>(Math.min(size, TINY_SIZES));
    for (int i = 0; i < size; i++) {
      members.add(read(in, depth + 1, bounds));
    }
    return size == 0 ? List.of() : members;
  }

  private static Map<String, ?> map(List<?> keysAndValues) {
    Map<String, @Nullable Object> map =
        Maps.newLinkedHashMapWithExpectedSize(keysAndValues.size() / 2);
    for (int i = 0; i < keysAndValues.size(); i += 2) {
      if (!(keysAndValues.get(i) instanceof String key)) {
        throw malformed("a key is no string");
      }
      map.put(key, keysAndValues.get(i + 1));
    }
    return map.isEmpty() ? Map.of() : map;
  }
}

package io.dorisgraph.internal.value;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/**
 * A long list of floats, or of doubles, as Base64 of its little-endian bytes: a sixth of its JSON.
 */
final class PackedNumbers {
  private static final String FLOATS = "floats";
  private static final String DOUBLES = "doubles";
  private static final int MIN_SIZE = 16;

  private PackedNumbers() {}

  /** Adds the list to its exact entry, and gives whether it is one of these. */
  static boolean write(List<?> list, ObjectNode entry) {
    if (list.size() < MIN_SIZE) {
      return false;
    }
    boolean floats = list.stream().allMatch(Float.class::isInstance);
    if (!floats && !list.stream().allMatch(Double.class::isInstance)) {
      return false;
    }
    ByteBuffer bytes =
        ByteBuffer.allocate(list.size() * (floats ? Float.BYTES : Double.BYTES))
            .order(ByteOrder.LITTLE_ENDIAN);
    for (Object member : list) {
      if (member instanceof Float number) {
        bytes.putFloat(number);
      } else if (member instanceof Double number) {
        bytes.putDouble(number);
      }
    }
    entry.put(floats ? FLOATS : DOUBLES, Base64.getEncoder().encodeToString(bytes.array()));
    return true;
  }

  static Optional<List<?>> read(JsonNode entry) {
    boolean floats = entry.has(FLOATS);
    if (!floats && !entry.has(DOUBLES)) {
      return Optional.empty();
    }
    ByteBuffer bytes =
        ByteBuffer.wrap(Base64.getDecoder().decode(entry.path(floats ? FLOATS : DOUBLES).asText()))
            .order(ByteOrder.LITTLE_ENDIAN);
    Object[] members = new Object[bytes.remaining() / (floats ? Float.BYTES : Double.BYTES)];
    Arrays.setAll(members, next -> floats ? (Object) bytes.getFloat() : (Object) bytes.getDouble());
    return Optional.of(List.of(members));
  }
}

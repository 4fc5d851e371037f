package io.dorisgraph.internal.server.drivers;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.value.Texts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.server.Settings.SerializerSettings;
import org.apache.tinkerpop.gremlin.util.MessageSerializer;
import org.apache.tinkerpop.gremlin.util.ser.GraphBinaryMessageSerializerV1;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;

/** The serializers that the settings list, once for each generation of clients. */
public final class Formats {
  private final ImmutableMap<String, MessageSerializer<?>> current;
  private final ImmutableMap<String, MessageSerializer<?>> old;

  public Formats(List<SerializerSettings> listed) {
    if (listed.isEmpty()) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT, "the setting 'serializers' is empty; leave it out");
    }
    this.current = byMediaType(listed, ClientVersion.CURRENT);
    this.old = byMediaType(listed, ClientVersion.OLD);
  }

  /** By media type. */
  public ImmutableMap<String, MessageSerializer<?>> of(ClientVersion generation) {
    return generation == ClientVersion.OLD ? old : current;
  }

  private static ImmutableMap<String, MessageSerializer<?>> byMediaType(
      List<SerializerSettings> listed, ClientVersion generation) {
    Map<String, MessageSerializer<?>> all = new HashMap<>();
    for (SerializerSettings settings : listed) {
      MessageSerializer<?> serializer = create(settings, generation);
      for (String type : serializer.mimeTypesSupported()) {
        all.putIfAbsent(type, serializer);
      }
    }
    return ImmutableMap.copyOf(all);
  }

  private static MessageSerializer<?> create(
      SerializerSettings settings, ClientVersion generation) {
    Map<String, Object> config =
        settings.config == null ? new HashMap<>() : new HashMap<>(settings.config);
    try {
      MessageSerializer<?> serializer =
          Class.forName(settings.className)
              .asSubclass(MessageSerializer.class)
              .getConstructor()
              .newInstance();
      if (serializer instanceof GraphBinaryMessageSerializerV1) {
        config.putIfAbsent(
            GraphBinaryMessageSerializerV1.TOKEN_BUILDER,
            (generation == ClientVersion.OLD ? OldGraphBinary.class : GuardedGraphBinary.class)
                .getName());
      }
      serializer.configure(config, Map.of());
      if (serializer.getMapper() instanceof ObjectMapper mapper) {
        GuardedGraphSon.installIn(mapper);
        if (generation == ClientVersion.OLD) {
          mapper.registerModule(new OldGraphSon());
        }
      }
      return serializer;
    } catch (ReflectiveOperationException | RuntimeException e) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "the setting 'serializers' lists %s, which cannot be set up: %s"
              .formatted(Texts.quote(String.valueOf(settings.className)), e),
          e);
    }
  }
}

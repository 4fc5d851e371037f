package io.dorisgraph.internal.server.drivers;

import io.dorisgraph.internal.language.ClassNames;
import java.io.IOException;
import org.apache.tinkerpop.gremlin.structure.io.Buffer;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryReader;
import org.apache.tinkerpop.gremlin.structure.io.binary.TypeSerializerRegistry;
import org.apache.tinkerpop.gremlin.structure.io.binary.types.ClassSerializer;

/**
 * GraphBinary that reads only the classes which a request may name, a strategy's among them. It is
 * public because its serializer makes it by name.
 */
public class GuardedGraphBinary extends TypeSerializerRegistry.Builder {
  @SuppressWarnings("this-escape")
  public GuardedGraphBinary() {
    add(
        Class.class,
        new ClassSerializer() {
          @Override
          protected Class<?> readValue(Buffer buffer, GraphBinaryReader context)
              throws IOException {
            return ClassNames.resolve(context.readValue(buffer, String.class, false));
          }
        });
  }
}

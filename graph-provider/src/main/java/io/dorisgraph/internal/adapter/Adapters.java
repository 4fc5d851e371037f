package io.dorisgraph.internal.adapter;

import com.google.common.collect.Maps;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.store.Extensions;
import io.dorisgraph.internal.store.cache.SharedCache;
import io.dorisgraph.internal.store.commit.CommitLock;
import io.dorisgraph.internal.users.UserStore;
import io.dorisgraph.internal.value.Texts;
import io.dorisgraph.internal.worlds.EventArchive;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;

/** The adapters that a graph's settings switch on. */
public final class Adapters implements Extensions, AutoCloseable {
  private final List<Attachment> attached = new CopyOnWriteArrayList<>();

  /** What has been attached before a failure still needs closing. */
  public void attach(AdapterHost host, ServiceRegistry services, Configuration configuration) {
    for (AdapterSettings settings : AdapterSettings.in(configuration)) {
      Attachment attachment = find(settings).attach(host, settings);
      attached.add(attachment);
      attachment.services().forEach(services::registerService);
    }
    if (!StoreSettings.isPassive(configuration)) {
      attached.forEach(Attachment::start);
    }
  }

  /** Opens the users of an adapter, as the first of these graphs to have it has set it up. */
  public static UserStore users(String name, Collection<Configuration> graphs) {
    AdapterSettings settings =
        graphs.stream()
            .flatMap(graph -> AdapterSettings.in(graph).stream())
            .filter(each -> each.adapter().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    new DorisGraphException(
                        ErrorCode.INVALID_ARGUMENT,
                        "the setting 'users' names the adapter %s, which no graph has under 'adapters'; see docs/adapters.md"
                            .formatted(Texts.quote(name))));
    return find(settings).users(settings);
  }

  @Override
  public Optional<CommitLock> commitLock() {
    return first(Attachment::commitLock);
  }

  @Override
  public Optional<SharedCache> sharedCache() {
    return first(Attachment::sharedCache);
  }

  @Override
  public Optional<EventArchive> eventArchive() {
    return first(Attachment::eventArchive);
  }

  @Override
  public void close() {
    attached.forEach(Attachment::close);
    attached.clear();
  }

  private <T> Optional<T> first(Function<Attachment, Optional<T>> extension) {
    for (Attachment attachment : attached) {
      Optional<T> found = extension.apply(attachment);
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private static Adapter find(AdapterSettings settings) {
    Map<String, Adapter> installed =
        Maps.uniqueIndex(
            ServiceLoader.load(Adapter.class, Adapter.class.getClassLoader()), Adapter::name);
    Adapter adapter = installed.get(settings.adapter());
    if (adapter == null) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "there is no adapter %s on the class path%s"
              .formatted(
                  Texts.quote(settings.adapter()),
                  installed.isEmpty()
                      ? "; add its module"
                      : ", which has "
                          + Texts.quote(Texts.nearest(settings.adapter(), installed.keySet()))));
    }
    settings.checkNames(adapter.settings());
    return adapter;
  }
}

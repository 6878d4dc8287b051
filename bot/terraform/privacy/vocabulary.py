"""What well-known providers and APIs call things, for when the provider's schema is not at hand."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PROVIDERS = _words(
    """
    alicloud archive aws awscc azapi azuread azurerm cloudflare cloudinit databricks datadog digitalocean docker
    external github gitlab google helm http kubectl kubernetes local null oci random terraform tfe time tls vault
    """
)

# Attributes of dynamic type in azapi, msgraph, kubernetes, restful, tfe and others.
DYNAMIC_ATTRIBUTES = _words(
    """
    body ephemeral_body sensitive_body payload output sensitive_output outputs manifest object value values
    nonsensitive_values custom_fields response_export_values replace_triggers_external_values
    """
)
# These are dynamic in some providers and blocks in others. A block is followed by its index.
DYNAMIC_UNLESS_INDEXED = _words(
    "content data defaults document input inputs parameters params properties response result"
)
SCHEMALESS_TYPES = ("terraform_data", "terraform_remote_state")  # all of whose attributes are dynamic

# A path goes on into a dynamic value only through the fields below. They come from this file, so they tell nothing of
# the user's, and without them every error of `kubernetes_manifest` or `azapi_resource` would be about one attribute.
KEYED_FIELDS = _words(
    """
    appSettings binaryData config data hard limits matchLabels nodeSelector options parameters podAnnotations
    podLabels requests selector stringData userAssignedIdentities values valuesObject
    """
)
_KUBERNETES = _words(
    """
    apiVersion kind metadata namespace labels annotations finalizers ownerReferences generation resourceVersion
    creationTimestamp spec status conditions template jobTemplate replicas strategy containers initContainers image
    imagePullPolicy command args env envFrom valueFrom ports port containerPort targetPort protocol resources
    securityContext livenessProbe readinessProbe startupProbe affinity tolerations serviceAccountName volumes
    volumeMounts volumeClaimTemplates mountPath readOnly accessModes storageClassName capacity configMap secret
    secretName emptyDir hostPath persistentVolumeClaim projected csi nfs azureDisk azureFile awsElasticBlockStore
    gcePersistentDisk rules tls hosts host http paths path backend service webhooks clientConfig caBundle versions
    """
)
_AZURE = _words(
    """
    properties location sku tier identity principalId tags zones plan provisioningState systemData
    """
)
_ANY_API = _words(
    """
    id name displayName description type value enabled state version etag created createdAt createdTime created_at
    modified lastModified lastModifiedAt lastModifiedTime updated updatedAt updated_at
    """
)
DOCUMENT_FIELDS = KEYED_FIELDS | _KUBERNETES | _AZURE | _ANY_API

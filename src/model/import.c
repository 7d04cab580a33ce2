// Turns what assimp reads into notes. The process ends soon after, which is what frees the library and the scene.
#include "model/import.h"

#include "files/names.h"
#include "platform/file.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <cglm/struct.h>
#include <dlfcn.h>

#ifdef __APPLE__
#define LIBRARY "libassimp.5.dylib"
#else
#define LIBRARY "libassimp.so.5"
#endif

typedef struct Importer {
    RtImport *import;
    __typeof__(aiImportFileEx) *import_file;
    __typeof__(aiGetErrorString) *last_error;
    __typeof__(aiGetMaterialFloatArray) *get_numbers;
    __typeof__(aiGetMaterialString) *get_text;

    const struct aiScene *scene;
    bool is_obj;
    RtStrings pictures; // the names of those sent
} Importer;

static bool load_library(Importer *importer) {
    void *library = dlopen(LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    return library && (importer->import_file = dlsym(library, "aiImportFileEx")) &&
           (importer->last_error = dlsym(library, "aiGetErrorString")) &&
           (importer->get_numbers = dlsym(library, "aiGetMaterialFloatArray")) &&
           (importer->get_text = dlsym(library, "aiGetMaterialString"));
}

// A glTF file names its pictures as addresses: "old%20oak.png".
static void decode_escapes(char *name) {
    for (char *escape = name; (escape = strchr(escape, '%')); escape++) {
        if (strspn(escape + 1, "0123456789abcdefABCDEF") >= 2) {
            *escape = (char)strtol((char[]){escape[1], escape[2], 0}, NULL, 16);
            memmove(escape + 1, escape + 3, strlen(escape + 3) + 1);
        }
    }
}

// A model often names a picture by where it lay on the artist's machine, so its own folder is tried too.
static char *read_picture(const Importer *importer, const char *name, size_t *size) {
    char *plain = rt_strdup(name);
    if (!importer->is_obj) {
        decode_escapes(plain);
    }
    char *bytes = rt_import_read(importer->import, plain, size);
    if (!bytes) {
        const char *backslash = strrchr(plain, '\\');
        bytes = rt_import_read(importer->import, rt_path_name(backslash ? backslash + 1 : plain), size);
    }
    free(plain);
    return bytes;
}

static void send_picture(const Importer *importer, const char *name) {
    rt_import_send_text(importer->import, RT_NOTE_PICTURE, name);
    unsigned long number = strtoul(name + 1, NULL, 10);
    if (name[0] == '*' && number < importer->scene->mNumTextures) {
        const struct aiTexture *embedded = importer->scene->mTextures[number];
        rt_import_send(importer->import, RT_NOTE_PICTURE_FILE, embedded->pcData, embedded->mWidth);
        return;
    }
    size_t size;
    char *bytes = read_picture(importer, name, &size);
    if (bytes) {
        rt_import_send(importer->import, RT_NOTE_PICTURE_FILE, bytes, size);
    }
    free(bytes);
}

// Counts from 1, and gives 0 for a material with no picture.
static size_t picture_of(Importer *importer, const struct aiMaterial *material) {
    struct aiString name;
    if (importer->get_text(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &name) != aiReturn_SUCCESS || name.length == 0) {
        return 0;
    }
    for (size_t i = 0; i < importer->pictures.count; i++) {
        if (strcmp(importer->pictures.items[i], name.data) == 0) {
            return i + 1;
        }
    }
    send_picture(importer, name.data);
    *rt_array_push(&importer->pictures) = rt_strdup(name.data);
    return importer->pictures.count;
}

// In glTF a material's colour tints its picture and its vertices' colours. In OBJ they take its place.
static vec4s color_of(const Importer *importer, const struct aiMaterial *material, bool is_painted) {
    vec4s color = {{1, 1, 1, 1}};
    if (!importer->is_obj || !is_painted) {
        importer->get_numbers(material, AI_MATKEY_COLOR_DIFFUSE, color.raw, &(unsigned){3});
    }
    struct aiString mode;
    if (importer->get_text(material, "$mat.gltf.alphaMode", 0, 0, &mode) != aiReturn_SUCCESS ||
        strcmp(mode.data, "OPAQUE") != 0) {
        importer->get_numbers(material, AI_MATKEY_OPACITY, &color.w, &(unsigned){1});
    }
    return color;
}

typedef struct Piece {
    const struct aiMesh *mesh;
    mat4s transform;
    mat3s normal_transform;
    vec4s color;
    RtBuffer attributes[RT_MODEL_ATTRIBUTES];
} Piece;

static vec3s from_vector(struct aiVector3D v) {
    return (vec3s){{v.x, v.y, v.z}};
}

static void add_vertex(Piece *piece, unsigned index) {
    const struct aiMesh *mesh = piece->mesh;
    vec3s position = glms_mat4_mulv3(piece->transform, from_vector(mesh->mVertices[index]), 1);
    rt_buffer_append(&piece->attributes[RT_MODEL_POSITIONS], &position, sizeof position);
    struct aiColor4D own = mesh->mColors[0] ? mesh->mColors[0][index] : (struct aiColor4D){1, 1, 1, 1};
    vec4s color = glms_vec4_mul(piece->color, (vec4s){{own.r, own.g, own.b, own.a}});
    rt_buffer_append(&piece->attributes[RT_MODEL_COLORS], &color, sizeof color);
    if (mesh->mTextureCoords[0]) {
        rt_buffer_append(&piece->attributes[RT_MODEL_TEX_COORDS], &mesh->mTextureCoords[0][index], 2 * sizeof(float));
    }
    if (mesh->mNormals) {
        vec3s normal = glms_vec3_normalize(glms_mat3_mulv(piece->normal_transform, from_vector(mesh->mNormals[index])));
        rt_buffer_append(&piece->attributes[RT_MODEL_NORMALS], &normal, sizeof normal);
    }
}

static void add_triangles(Piece *piece) {
    const struct aiMesh *mesh = piece->mesh;
    bool mirrored = glms_mat4_det(piece->transform) < 0;
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        const unsigned *corners = face->mIndices;
        unsigned limit = mesh->mNumVertices;
        if (face->mNumIndices == 3 && corners[0] < limit && corners[1] < limit && corners[2] < limit) {
            add_vertex(piece, corners[0]);
            add_vertex(piece, corners[mirrored ? 2 : 1]);
            add_vertex(piece, corners[mirrored ? 1 : 2]);
        }
    }
}

static void send_piece(Importer *importer, const struct aiMesh *mesh, mat4s transform, const char *group) {
    const struct aiMaterial *material = importer->scene->mMaterials[mesh->mMaterialIndex];
    size_t picture = mesh->mTextureCoords[0] ? picture_of(importer, material) : 0;
    Piece piece = {mesh, transform, glms_mat3_transpose(glms_mat3_inv(glms_mat4_pick3(transform))),
                   color_of(importer, material, picture > 0 || mesh->mColors[0])};
    add_triangles(&piece);
    if (piece.attributes[RT_MODEL_POSITIONS].count == 0) {
        return;
    }
    rt_import_send_text(importer->import, RT_NOTE_PIECE, group);
    rt_import_send(importer->import, RT_NOTE_PIECE_PICTURE, &picture, sizeof picture);
    for (size_t i = 0; i < RT_MODEL_ATTRIBUTES; i++) {
        rt_import_send(importer->import, i, rt_buffer_text(&piece.attributes[i]), piece.attributes[i].count);
        rt_array_free(&piece.attributes[i]);
    }
}

// assimp makes up a name for whatever lacks one.
static const char *name_or(const struct aiString *name, const char *fallback) {
    const char *text = name->data;
    bool made_up = !text[0] || strcmp(text, "defaultobject") == 0 || strcmp(text, "ROOT") == 0 ||
                   rt_starts_with(text, "nodes[") || rt_starts_with(text, "meshes[");
    return made_up ? fallback : text;
}

static void send_node(Importer *importer, const struct aiNode *node, mat4s parent, const char *outer_group) {
    mat4s rows;
    memcpy(&rows, &node->mTransformation, sizeof rows);
    mat4s transform = glms_mat4_mul(parent, glms_mat4_transpose(rows));
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = importer->scene->mMeshes[node->mMeshes[i]];
        send_piece(importer, mesh, transform, name_or(&node->mName, name_or(&mesh->mName, outer_group)));
    }
    // The root of an OBJ is named after the file.
    const char *group = importer->is_obj && !node->mParent ? "" : name_or(&node->mName, outer_group);
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        send_node(importer, node->mChildren[i], transform, group);
    }
}

void rt_import_model(RtImport *import) {
    Importer importer = {import, .is_obj = rt_name_has_extension(import->path, "obj")};
    if (!load_library(&importer)) {
        rt_import_send_text(import, RT_NOTE_END, "models need the library assimp 5, so install that");
        return;
    }
    struct aiFileIO access = rt_import_file_access(import);
    importer.scene = importer.import_file(import->path, aiProcess_Triangulate | aiProcess_GenNormals, &access);
    if (importer.scene && importer.scene->mRootNode) {
        send_node(&importer, importer.scene->mRootNode, glms_mat4_identity(), "");
    }
    rt_import_send_text(import, RT_NOTE_END, importer.scene ? "" : importer.last_error());
}
